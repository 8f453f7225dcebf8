<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>cabinet</groupId>
    <artifactId>cabinet</artifactId>
    <version>1.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>cabinet-testkit</artifactId>
  <description>A match stepped by hand over a simulated network</description>

  <properties>
    <!-- Its property tests run long enough to gain by the optimising compiler. -->
    <argLine>${test.locale}</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>cabinet</groupId>
      <artifactId>cabinet-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>cabinet</groupId>
      <artifactId>cabinet-client</artifactId>
    </dependency>
  </dependencies>
</project>
