<?xml version="1.0" encoding="UTF-8"?>
<!--
  The embedded database has no network, so no connect or keepalive time. In its URL:
  async: keeps an interrupted thread from closing the file, WRITE_DELAY=0 writes each commit out,
  and the DB_CLOSE settings leave the closing to Berth's stop sequence.
-->
<server>
  <variable name="berth.db.url"
            defaultValue="jdbc:h2:async:${berth.data.dir}/db/berth;WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE;TIME ZONE=UTC;TRACE_LEVEL_FILE=0;MAX_MEMORY_ROWS=10000"/>

  <jdbcDriver id="berth-driver" libraryRef="berth-drivers" javax.sql.DataSource="org.h2.jdbcx.JdbcDataSource"/>

  <dataSource id="berth-loads" jdbcDriverRef="berth-driver">
    <properties URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"/>
  </dataSource>

  <dataSource id="berth-control" jdbcDriverRef="berth-driver">
    <properties URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"/>
  </dataSource>

  <dataSource id="berth-reads" jdbcDriverRef="berth-driver">
    <properties URL="${berth.db.url}" user="${berth.db.user}" password="${berth.server.db.password}"/>
  </dataSource>

  <dataSource id="berth-replica" jdbcDriverRef="berth-driver">
    <properties URL="${berth.db.replica.url}" user="${berth.db.replica.user}" password="${berth.server.db.replica.password}"/>
  </dataSource>
</server>
