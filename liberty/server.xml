<?xml version="1.0" encoding="UTF-8"?>
<!--
  What Berth needs from any Liberty server: features, datasources and their timeouts. Each berth.*
  variable is a setting, also read from the environment as BERTH_*; see docs/settings.md.
-->
<server description="Berth">
  <featureManager>
    <feature>cdi-4.0</feature>
    <feature>concurrent-3.0</feature>
    <feature>jndi-1.0</feature>
    <feature>mpConfig-3.1</feature>
    <feature>mpHealth-4.0</feature>
    <feature>mpMetrics-5.1</feature>
    <feature>mpOpenAPI-4.0</feature>
    <feature>persistence-3.1</feature>
    <feature>restfulWS-3.1</feature>
    <feature>servlet-6.0</feature>
    <feature>websocket-2.1</feature>
  </featureManager>

  <variable name="berth.data.dir" defaultValue="${user.home}/.berth"/>
  <variable name="berth.db.kind" defaultValue="h2"/>
  <variable name="berth.db.pool.size" defaultValue="8"/>
  <variable name="berth.db.connect.timeout" defaultValue="15s"/>
  <variable name="berth.db.wait.timeout" defaultValue="30s"/>
  <variable name="berth.db.validate.timeout" defaultValue="10s"/>
  <variable name="berth.db.keepalive.idle" defaultValue="60s"/>
  <variable name="berth.db.replica.url" defaultValue="${berth.db.url}"/>
  <!--
    Berth gives the user and password with each request for a connection, unless Liberty would trim
    the password. Then these apply, which berth-server sets in a form that keeps every character.
  -->
  <variable name="berth.db.user" defaultValue=""/>
  <variable name="berth.db.replica.user" defaultValue=""/>
  <variable name="berth.server.db.password" defaultValue=""/>
  <variable name="berth.server.db.replica.password" defaultValue=""/>

  <!-- Shared with the application, which uses the drivers' bulk APIs. -->
  <library id="berth-drivers">
    <fileset dir="${server.config.dir}/drivers" includes="*.jar"/>
    <folder dir="${berth.server.driver.classes}"/>
  </library>
  <!-- liberty:run builds no berth-mariadb.jar, so the POM points this at the compiled classes. -->
  <variable name="berth.server.driver.classes" defaultValue="${server.config.dir}/drivers"/>

  <!-- Loads, which hold a connection for as long as they write. -->
  <dataSource id="berth-loads" jndiName="jdbc/berth/loads" type="javax.sql.DataSource"
              transactional="false" isolationLevel="TRANSACTION_READ_COMMITTED" statementCacheSize="64"
              validationTimeout="${berth.db.validate.timeout}">
    <connectionManager maxPoolSize="${berth.db.pool.size}" connectionTimeout="${berth.db.wait.timeout}"/>
  </dataSource>

  <!-- Leases and bookkeeping, apart so that no load can starve a renewal. -->
  <dataSource id="berth-control" jndiName="jdbc/berth/control" type="javax.sql.DataSource"
              transactional="false" isolationLevel="TRANSACTION_READ_COMMITTED" statementCacheSize="64"
              validationTimeout="${berth.db.validate.timeout}">
    <connectionManager maxPoolSize="4" connectionTimeout="${berth.db.wait.timeout}"/>
  </dataSource>

  <!-- Users' queries, and stored bodies. -->
  <dataSource id="berth-reads" jndiName="jdbc/berth/reads" type="javax.sql.DataSource"
              transactional="false" isolationLevel="TRANSACTION_READ_COMMITTED" statementCacheSize="64"
              validationTimeout="${berth.db.validate.timeout}">
    <connectionManager maxPoolSize="4" connectionTimeout="${berth.db.wait.timeout}"/>
  </dataSource>

  <!-- Lists and previews, with berth.db.replica.url; without it, never opened. -->
  <dataSource id="berth-replica" jndiName="jdbc/berth/replica" type="javax.sql.DataSource"
              transactional="false" isolationLevel="TRANSACTION_READ_COMMITTED" statementCacheSize="64"
              validationTimeout="${berth.db.validate.timeout}">
    <connectionManager maxPoolSize="4" connectionTimeout="${berth.db.wait.timeout}"/>
  </dataSource>

  <!-- The driver, with its own spellings of the connect and keepalive times. -->
  <include location="${server.config.dir}/db-${berth.db.kind}.xml" optional="true"/>

  <!-- Left out where Berth shares a server with other applications. -->
  <include location="${server.config.dir}/dedicated.xml" optional="true"/>
</server>
