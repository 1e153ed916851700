<?xml version="1.0" encoding="UTF-8"?>
<server>
  <httpEndpoint id="defaultHttpEndpoint" httpPort="${berth.http.port}" httpsPort="-1"/>
</server>
