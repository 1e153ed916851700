<?xml version="1.0" encoding="UTF-8"?>
<!--
  MariaDB's driver serves MySQL too. Its loginTimeout bounds the whole handshake, and once connected
  Berth sets each pool's own limit. Keepalive is on by default; the datasource has no property for its
  idle time, so Berth sets berth.db.keepalive.idle on the socket of each load itself.

  The plain properties element cannot read a duration such as 15s, and would leave the driver's own
  30 s. PostgreSQL's can, at the price of a warning about a default that this driver lacks.
-->
<server>
  <jdbcDriver id="berth-driver" libraryRef="berth-drivers" javax.sql.DataSource="org.mariadb.jdbc.MariaDbDataSource"/>

  <!-- A server's own sql_mode may change what Berth's statements mean. -->
  <variable name="berth.server.db.session" value="set sql_mode = 'STRICT_ALL_TABLES'"/>

  <dataSource id="berth-loads" jdbcDriverRef="berth-driver">
    <onConnect>${berth.server.db.session}</onConnect>
    <properties.postgresql URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        loginTimeout="${berth.db.connect.timeout}"/>
  </dataSource>

  <dataSource id="berth-control" jdbcDriverRef="berth-driver">
    <onConnect>${berth.server.db.session}</onConnect>
    <properties.postgresql URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        loginTimeout="${berth.db.connect.timeout}"/>
  </dataSource>

  <dataSource id="berth-reads" jdbcDriverRef="berth-driver">
    <onConnect>${berth.server.db.session}</onConnect>
    <properties.postgresql URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        loginTimeout="${berth.db.connect.timeout}"/>
  </dataSource>

  <dataSource id="berth-replica" jdbcDriverRef="berth-driver">
    <onConnect>${berth.server.db.session}</onConnect>
    <properties.postgresql URL="${berth.db.replica.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        loginTimeout="${berth.db.connect.timeout}"/>
  </dataSource>
</server>
