<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.schedwright</groupId>
    <artifactId>bundles</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>
  <artifactId>org.schedwright.ui</artifactId>
  <packaging>eclipse-plugin</packaging>

  <build>
    <resources>
      <!-- The Help window shows the manual from here. -->
      <resource>
        <directory>../..</directory>
        <targetPath>manual</targetPath>
        <includes>
          <include>README.md</include>
          <include>CHANGELOG.md</include>
          <include>docs/**</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
