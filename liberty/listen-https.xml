<?xml version="1.0" encoding="UTF-8"?>
<!--
  berth-server writes the key store from berth.tls.cert and berth.tls.key. The ids are not Liberty's
  defaults, which would also replace the JVM's trust in databases, Redis and Sentry.
-->
<server>
  <keyStore id="berth-identity" type="PKCS12" location="${server.output.dir}/../tls.p12"
            password="${berth.server.tls.password}" readOnly="true" updateTrigger="disabled"/>
  <ssl id="berth-tls" keyStoreRef="berth-identity" sslProtocol="TLSv1.3,TLSv1.2"/>

  <httpEndpoint id="defaultHttpEndpoint" httpPort="-1" httpsPort="${berth.http.port}">
    <!-- A client that fails its handshake must not fill the log. -->
    <sslOptions sslRef="berth-tls" suppressHandshakeErrors="true"/>
  </httpEndpoint>
</server>
