<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.schedwright</groupId>
    <artifactId>bundles</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>
  <artifactId>org.schedwright.export</artifactId>
  <packaging>eclipse-plugin</packaging>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <!-- One weight of a font for Chinese and Japanese, with its licence. The jar has six. -->
            <id>take-font</id>
            <phase>generate-sources</phase>
            <goals><goal>unpack</goal></goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>com.helger.font</groupId>
                  <artifactId>ph-fonts-noto-sans-sc</artifactId>
                  <version>6.1.0</version>
                  <includes>**/NotoSansSC-Regular.ttf,**/OFL.txt</includes>
                  <outputDirectory>${project.basedir}/src-gen</outputDirectory>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
