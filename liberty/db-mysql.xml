<?xml version="1.0" encoding="UTF-8"?>
<!--
  MariaDB's driver serves MySQL too. Its loginTimeout bounds the whole handshake, and once connected
  Berth sets each pool's own limit. Keepalive is on by default; the datasource has no property for its
  idle time, so Berth sets berth.db.keepalive.idle on each socket itself.
-->
<server>
  <jdbcDriver id="berth-driver" libraryRef="berth-drivers" javax.sql.DataSource="org.mariadb.jdbc.MariaDbDataSource"/>

  <!-- berth.db.connect.timeout as a bare number, the only form that this driver reads. berth-server sets it. -->
  <variable name="berth.server.db.connect.seconds" defaultValue="15"/>

  <!-- A server's own sql_mode may change what Berth's statements mean, and nodes must read timestamps alike. -->
  <variable name="berth.server.db.session" value="set sql_mode = 'STRICT_ALL_TABLES', time_zone = '+00:00'"/>

  <dataSource id="berth-loads" jdbcDriverRef="berth-driver">
    <onConnect>${berth.server.db.session}</onConnect>
    <properties URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        loginTimeout="${berth.server.db.connect.seconds}"/>
  </dataSource>

  <dataSource id="berth-control" jdbcDriverRef="berth-driver">
    <onConnect>${berth.server.db.session}</onConnect>
    <properties URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        loginTimeout="${berth.server.db.connect.seconds}"/>
  </dataSource>

  <dataSource id="berth-reads" jdbcDriverRef="berth-driver">
    <onConnect>${berth.server.db.session}</onConnect>
    <properties URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        loginTimeout="${berth.server.db.connect.seconds}"/>
  </dataSource>

  <dataSource id="berth-replica" jdbcDriverRef="berth-driver">
    <onConnect>${berth.server.db.session}</onConnect>
    <properties URL="${berth.db.replica.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        loginTimeout="${berth.server.db.connect.seconds}"/>
  </dataSource>
</server>
