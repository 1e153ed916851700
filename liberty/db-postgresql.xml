<?xml version="1.0" encoding="UTF-8"?>
<!--
  Against a server that accepts and says nothing, connectTimeout alone hangs: loginTimeout bounds the
  whole handshake, and socketTimeout ends the thread that it leaves behind. Once connected, Berth
  sets each pool's own limit.
-->
<server>
  <jdbcDriver id="berth-driver" libraryRef="berth-drivers" javax.sql.DataSource="org.postgresql.ds.PGSimpleDataSource"/>

  <dataSource id="berth-loads" jdbcDriverRef="berth-driver">
    <properties.postgresql URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        applicationName="berth-loads" loginTimeout="${berth.db.connect.timeout}"
        connectTimeout="${berth.db.connect.timeout}" socketTimeout="${berth.db.connect.timeout}"
        tcpKeepAlive="true" socketFactory="dev.berth.database.postgresql.KeepAliveSockets"
        socketFactoryArg="${berth.db.keepalive.idle}"/>
  </dataSource>

  <dataSource id="berth-control" jdbcDriverRef="berth-driver">
    <properties.postgresql URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        applicationName="berth-control" loginTimeout="${berth.db.connect.timeout}"
        connectTimeout="${berth.db.connect.timeout}" socketTimeout="${berth.db.connect.timeout}"
        tcpKeepAlive="true" socketFactory="dev.berth.database.postgresql.KeepAliveSockets"
        socketFactoryArg="${berth.db.keepalive.idle}"/>
  </dataSource>

  <dataSource id="berth-reads" jdbcDriverRef="berth-driver">
    <properties.postgresql URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"
        applicationName="berth-reads" loginTimeout="${berth.db.connect.timeout}"
        connectTimeout="${berth.db.connect.timeout}" socketTimeout="${berth.db.connect.timeout}"
        tcpKeepAlive="true" socketFactory="dev.berth.database.postgresql.KeepAliveSockets"
        socketFactoryArg="${berth.db.keepalive.idle}"/>
  </dataSource>

  <dataSource id="berth-replica" jdbcDriverRef="berth-driver">
    <properties.postgresql URL="${berth.db.replica.url}" user="${berth.db.replica.user}" password="${berth.server.db.replica.password}"
        applicationName="berth-replica" loginTimeout="${berth.db.connect.timeout}"
        connectTimeout="${berth.db.connect.timeout}" socketTimeout="${berth.db.connect.timeout}"
        tcpKeepAlive="true" socketFactory="dev.berth.database.postgresql.KeepAliveSockets"
        socketFactoryArg="${berth.db.keepalive.idle}"/>
  </dataSource>
</server>
