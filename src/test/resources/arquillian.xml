<?xml version="1.0" encoding="UTF-8"?>
<arquillian xmlns="http://jboss.org/schema/arquillian">
  <!-- SharedServer creates the server, and adds its name, directory and port. -->
  <container qualifier="liberty" default="true">
    <configuration>
      <property name="wlpHome">target/liberty/wlp</property>
      <!-- A drop-in application could not see the drivers. -->
      <property name="deployType">xml</property>
      <property name="sharedLib">berth-drivers</property>
      <property name="addLocalConnector">true</property>
      <property name="javaVmArguments">-Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC</property>
      <property name="outputToConsole">false</property>
      <property name="serverStartTimeout">180</property>
      <property name="appDeployTimeout">90</property>
      <property name="appUndeployTimeout">90</property>
    </configuration>
  </container>
</arquillian>
