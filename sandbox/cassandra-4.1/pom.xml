<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: Keywright's managed versions must not replace the ones that Cassandra asks for. -->
  <groupId>dev.keywright</groupId>
  <artifactId>keywright-cassandra-4.1</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>Copies the jars of a Cassandra 4.1 server to target/jars, for tests.</description>

  <build>
    <plugins>
      <!-- The profile below is chosen before "mvn clean" runs, so cleaning must leave the jars. -->
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <id>default-clean</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The list is written last. Once it exists, a build resolves and copies nothing. -->
    <profile>
      <id>copy-server</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
        <file>
          <missing>${basedir}/target/cassandra-4.1.10.txt</missing>
        </file>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.apache.cassandra</groupId>
          <artifactId>cassandra-all</artifactId>
          <version>4.1.10</version>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-clean-plugin</artifactId>
            <executions>
              <execution>
                <id>remove-other-versions</id>
                <phase>initialize</phase>
                <goals>
                  <goal>clean</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.11.0</version>
            <executions>
              <execution>
                <phase>generate-resources</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                  <goal>list</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <outputDirectory>${project.build.directory}/jars</outputDirectory>
                  <outputFile>${project.build.directory}/cassandra-4.1.10.txt</outputFile>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
