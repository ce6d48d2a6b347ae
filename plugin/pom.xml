<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.keywright</groupId>
    <artifactId>keywright</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>keywright-plugin-parent</artifactId>
  <packaging>pom</packaging>
  <description>One jar inside each Cassandra node: counts traffic, sizes partitions, answers over CQL.</description>

  <modules>
    <module>common</module>
    <module>cassandra-5.0</module>
  </modules>

  <properties>
    <maven.compiler.release>11</maven.compiler.release>
  </properties>

  <!-- Of Cassandra's hundred libraries, those whose types the compiler needs to see. -->
  <dependencies>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <version>32.0.1-jre</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.dropwizard.metrics</groupId>
      <artifactId>metrics-core</artifactId>
      <version>4.2.19</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
