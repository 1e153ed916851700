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

  <!--
    No statement may be cached. Liberty calls getMoreResults() on one that it caches, and after a
    failure this driver answers that with a NullPointerException. Thrown while Liberty closes a broken
    connection, it comes before the pool is told, which then counts that connection as in use for
    ever. The driver prepares on the client, so little is lost.
  -->
  <dataSource id="berth-loads" jdbcDriverRef="berth-driver" statementCacheSize="0">
    <properties URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        loginTimeout="${berth.server.db.connect.seconds}"/>
  </dataSource>

  <dataSource id="berth-control" jdbcDriverRef="berth-driver" statementCacheSize="0">
    <properties URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        loginTimeout="${berth.server.db.connect.seconds}"/>
  </dataSource>

  <dataSource id="berth-reads" jdbcDriverRef="berth-driver" statementCacheSize="0">
    <properties URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        loginTimeout="${berth.server.db.connect.seconds}"/>
  </dataSource>

  <dataSource id="berth-replica" jdbcDriverRef="berth-driver" statementCacheSize="0">
    <properties URL="${berth.db.replica.url}" user="${berth.db.replica.user}" password="${berth.server.db.replica.password}"
        loginTimeout="${berth.server.db.connect.seconds}"/>
  </dataSource>
</server>
