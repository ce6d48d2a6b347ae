<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.keywright</groupId>
    <artifactId>keywright</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>keywright-library-example</artifactId>
  <description>The modeler and the plan executor as libraries.</description>

  <dependencies>
    <dependency>
      <groupId>dev.keywright</groupId>
      <artifactId>keywright-loader</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.keywright</groupId>
      <artifactId>keywright-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
