<?xml version="1.0" encoding="UTF-8"?>
<!-- Lays the distribution out in target/dist/berth, and zips it. Run by the build. -->
<project name="distribution" default="zip">
  <property name="home" location="target/dist/berth"/>
  <property name="server" location="${home}/wlp/usr/servers/berth"/>

  <target name="zip">
    <delete dir="${home}"/>
    <unzip src="target/liberty-trimmed.zip" dest="${home}">
      <patternset excludes="wlp/usr/**"/>
    </unzip>
    <copy todir="${server}">
      <fileset dir="liberty"/>
    </copy>
    <copy todir="${server}/drivers" flatten="true">
      <fileset file="${org.postgresql:postgresql:jar}"/>
      <fileset file="${org.mariadb.jdbc:mariadb-java-client:jar}"/>
      <fileset file="${com.h2database:h2:jar}"/>
    </copy>
    <jar destfile="${server}/drivers/berth-mariadb.jar" basedir="target/classes"
         includes="dev/berth/database/mysql/SocketDataSource*.class dev/berth/node/settings/DurationParser.class"/>
    <!-- Unpacked, so that a start need not do it. -->
    <unzip src="target/berth.war" dest="${server}/apps/berth.war"/>

    <!-- Liberty's MicroProfile Config, for the check of the settings that runs before Liberty. -->
    <copy todir="${home}/lib/mp-config" flatten="true">
      <fileset dir="${home}/wlp">
        <include name="dev/api/stable/io.openliberty.org.eclipse.microprofile.config.*.jar"/>
        <include name="dev/api/spec/io.openliberty.jakarta.annotation.*.jar"/>
        <include name="lib/io.openliberty.io.smallrye.config*.jar"/>
        <include name="lib/io.openliberty.io.smallrye.common*.jar"/>
        <include name="lib/io.openliberty.org.jboss.logging*.jar"/>
      </fileset>
    </copy>

    <copy file="${info.picocli:picocli:jar}" tofile="${home}/lib/picocli.jar"/>
    <copy file="${com.fasterxml.jackson.core:jackson-core:jar}" tofile="${home}/lib/jackson-core.jar"/>
    <copy file="${com.fasterxml.jackson.jr:jackson-jr-objects:jar}" tofile="${home}/lib/jackson-jr.jar"/>
    <jar destfile="${home}/lib/berth-cli.jar" basedir="target/classes" includes="dev/berth/cli/** dev/berth/wire/**">
      <manifest>
        <attribute name="Main-Class" value="dev.berth.cli.Main"/>
        <attribute name="Class-Path" value="picocli.jar jackson-core.jar jackson-jr.jar"/>
        <attribute name="Implementation-Version" value="${project.version}"/>
      </manifest>
    </jar>

    <jar destfile="${server}/early-stop.jar" basedir="target/classes" includes="dev/berth/server/StartupSignalAgent.class">
      <manifest>
        <attribute name="Premain-Class" value="dev.berth.server.StartupSignalAgent"/>
      </manifest>
    </jar>

    <copy todir="${home}">
      <fileset dir="src/dist" includes="bin/*"/>
      <fileset dir="." includes="README.md CHANGELOG.md docs/**"/>
    </copy>
    <patternset id="scripts" includes="bin/* wlp/bin/*" excludes="**/*.bat"/>
    <chmod perm="755">
      <fileset dir="${home}">
        <patternset refid="scripts"/>
      </fileset>
    </chmod>

    <delete file="target/berth.zip"/>
    <zip destfile="target/berth.zip" level="1">
      <zipfileset dir="${home}" prefix="berth" excludes="bin/* wlp/bin/*"/>
      <zipfileset dir="${home}" prefix="berth" filemode="755">
        <patternset refid="scripts"/>
      </zipfileset>
    </zip>
  </target>
</project>
