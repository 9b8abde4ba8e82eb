<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.schedwright</groupId>
    <artifactId>schedwright</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>
  <!-- A module of its own, so that the bundles need not wait for it. -->
  <artifactId>checkstyle</artifactId>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <configuration>
          <configLocation>${project.basedir}/checkstyle.xml</configLocation>
          <sourceDirectories><directory>../bundles</directory><directory>../plugin-kit</directory></sourceDirectories>
          <includes>src/**/*.java,*/src/**/*.java,*/test/**/*.java</includes>
          <includeResources>false</includeResources>
          <includeTestResources>false</includeTestResources>
        </configuration>
        <executions>
          <execution>
            <phase>validate</phase>
            <goals><goal>check</goal></goals>
          </execution>
        </executions>
        <dependencies>
          <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>12.3.1</version>
          </dependency>
        </dependencies>
      </plugin>
    </plugins>
  </build>
</project>
