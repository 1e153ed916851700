<?xml version="1.0" encoding="UTF-8"?>
<!--
  MariaDB's driver serves MySQL too. Berth's subclass of its datasource is in drivers/berth-mariadb.jar.
  Once connected, Berth sets each pool's own time limit.
-->
<server>
  <jdbcDriver id="berth-driver" libraryRef="berth-drivers" javax.sql.DataSource="dev.berth.database.mysql.SocketDataSource"/>

  <!--
    No statement may be cached. Liberty calls getMoreResults() on one that it caches, and after a
    failure this driver answers that with a NullPointerException. Thrown while Liberty closes a broken
    connection, it comes before the pool is told, which then counts that connection as in use for
    ever. The driver prepares on the client, so little is lost.
  -->
  <dataSource id="berth-loads" jdbcDriverRef="berth-driver" statementCacheSize="0">
    <properties URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        handshakeTimeout="${berth.db.connect.timeout}" keepaliveIdle="${berth.db.keepalive.idle}"/>
  </dataSource>

  <dataSource id="berth-control" jdbcDriverRef="berth-driver" statementCacheSize="0">
    <properties URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        handshakeTimeout="${berth.db.connect.timeout}" keepaliveIdle="${berth.db.keepalive.idle}"/>
  </dataSource>

  <dataSource id="berth-reads" jdbcDriverRef="berth-driver" statementCacheSize="0">
    <properties URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        handshakeTimeout="${berth.db.connect.timeout}" keepaliveIdle="${berth.db.keepalive.idle}"/>
  </dataSource>

  <dataSource id="berth-replica" jdbcDriverRef="berth-driver" statementCacheSize="0">
    <properties URL="${berth.db.replica.url}" user="${berth.db.replica.user}" password="${berth.server.db.replica.password}"
        handshakeTimeout="${berth.db.connect.timeout}" keepaliveIdle="${berth.db.keepalive.idle}"/>
  </dataSource>
</server>
