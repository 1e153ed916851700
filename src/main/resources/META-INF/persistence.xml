<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <!-- LeasePersistenceUnit supplies the connections. -->
  <persistence-unit name="berth" transaction-type="RESOURCE_LOCAL">
    <class>dev.berth.lease.LeaseEntity</class>
    <exclude-unlisted-classes>true</exclude-unlisted-classes>
    <!-- Other nodes change these rows. -->
    <shared-cache-mode>NONE</shared-cache-mode>
    <validation-mode>NONE</validation-mode>
    <properties>
      <!-- The generic platform neither pings nor retries, which would outlast the timeouts. -->
      <property name="eclipselink.target-database" value="Database"/>
      <property name="eclipselink.target-server" value="None"/>
      <property name="eclipselink.weaving" value="false"/>
      <property name="eclipselink.logging.level" value="OFF"/>
    </properties>
  </persistence-unit>
</persistence>
