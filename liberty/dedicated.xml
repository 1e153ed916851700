<?xml version="1.0" encoding="UTF-8"?>
<!-- Berth's own server: the listener, the log and the application. -->
<server>
  <!-- Lets Berth end the JVM: after its stop sequence, and when a setting is bad. -->
  <variable name="berth.server.dedicated" value="true"/>

  <variable name="berth.http.host" defaultValue="127.0.0.1"/>
  <variable name="berth.http.port" defaultValue="9080"/>
  <variable name="berth.http.idle.timeout" defaultValue="30s"/>
  <variable name="berth.log.format" defaultValue="simple"/>
  <!-- berth-server sets this from the descriptor budget. -->
  <variable name="berth.server.connections" defaultValue="512"/>
  <!-- berth-server sets this from the idle timeout. -->
  <variable name="berth.server.body.buffer" defaultValue="30720"/>

  <!--
    Under HTTP/2, Liberty would hold a whole request body in memory. Its readTimeout is the time to
    fill a whole body buffer, so the buffer's size sets the slowest upload that counts as alive.
  -->
  <httpEndpoint id="defaultHttpEndpoint" host="${berth.http.host}" protocolVersion="http/1.1" onError="FAIL">
    <tcpOptions maxOpenConnections="${berth.server.connections}" soReuseAddr="true"/>
    <httpOptions readTimeout="${berth.http.idle.timeout}" writeTimeout="${berth.http.idle.timeout}"
                 persistTimeout="${berth.http.idle.timeout}" maxKeepAliveRequests="-1"
                 AutoDecompression="false" incomingBodyBufferSize="${berth.server.body.buffer}" removeServerHeader="true"/>
  </httpEndpoint>
  <!-- The one port. berth-server chooses https when berth.tls.cert is set. -->
  <variable name="berth.server.scheme" defaultValue="http"/>
  <include location="${server.config.dir}/listen-${berth.server.scheme}.xml"/>
  <httpDispatcher enableWelcomePage="false"/>
  <webContainer deferServletLoad="false" disableXPoweredBy="true"/>

  <!-- More threads than Berth has scheduled tasks that can block on a silent database. -->
  <executor coreThreads="16"/>

  <mpMetrics authentication="false"/>
  <monitor filter="JVM"/>

  <logging consoleFormat="${berth.log.format}" isoDateFormat="true" maxFileSize="20" maxFiles="3"
           maxFfdcAge="7d" hideMessage="CWWKT0016I,CWWKT0017I,CWOWB1009W,CWWKS4104A,CWWKF0012I,CWWKF0011I,CWWKE1100I,CWMMH0052W,DSRA8600W,FFDC1015I"/>

  <!-- The port opens only once Berth has started, however slow the machine. -->
  <applicationManager startTimeout="10m"/>
  <applicationMonitor dropinsEnabled="false" updateTrigger="mbean"/>
  <cdi enableImplicitBeanArchives="false"/>
  <webApplication id="berth" location="berth.war" contextRoot="/">
    <classloader commonLibraryRef="berth-drivers"/>
  </webApplication>

  <!-- Read again when it changes: the place to set berth.lease.duration on a running node. -->
  <variable name="berth.server.settings" defaultValue="${berth.data.dir}/settings.xml"/>
  <!-- The Maven plugin warns of any missing include, so .mvn/jvm.config shows it another file. -->
  <include location="${berth.server.settings}" optional="true"/>
</server>
