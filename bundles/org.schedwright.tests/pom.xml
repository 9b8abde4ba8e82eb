<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.schedwright</groupId>
    <artifactId>bundles</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>
  <artifactId>org.schedwright.tests</artifactId>
  <!-- By its name Tycho would run it inside OSGi. These tests use a plain class path, as the command line does. -->
  <packaging>eclipse-plugin</packaging>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.4</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.0</version>
        <executions>
          <execution>
            <!-- Each bundle keeps its own tests, and they need the whole product to run. -->
            <id>tests-of-all-bundles</id>
            <goals><goal>testCompile</goal></goals>
            <configuration>
              <release>17</release>
              <proc>none</proc>
              <compileSourceRoots><root>${project.basedir}/..</root></compileSourceRoots>
              <testIncludes><include>*/test/**/*.java</include></testIncludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <forkCount>2</forkCount>
          <!-- With less inlining, as in the start script, the tests take a quarter less CPU time. -->
          <argLine>-Djava.awt.headless=true -XX:+UseSerialGC -Xmn300m -XX:InlineSmallCode=500 -XX:FreqInlineSize=100 ${coverage.agent}</argLine>
          <systemPropertyVariables>
            <schedwright.root>${maven.multiModuleProjectDirectory}</schedwright.root>
            <schedwright.cache>${project.build.directory}/cache</schedwright.cache>
            <jqwik.reporting.onlyfailures>true</jqwik.reporting.onlyfailures>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>unit-tests</id>
            <goals><goal>test</goal></goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
