<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>cabinet</groupId>
    <artifactId>cabinet</artifactId>
    <version>1.1.0</version>
  </parent>
  <artifactId>script-plugins</artifactId>
  <packaging>pom</packaging>
  <description>Zips the bundled script game, whose own folder needs no build</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>compile</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>snowfort</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <inlineDescriptors>
                <inlineDescriptor>
                  <id>snowfort</id>
                  <formats>
                    <format>zip</format>
                  </formats>
                  <includeBaseDirectory>false</includeBaseDirectory>
                  <fileSets>
                    <fileSet>
                      <directory>snowfort</directory>
                      <outputDirectory>.</outputDirectory>
                    </fileSet>
                  </fileSets>
                </inlineDescriptor>
              </inlineDescriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
