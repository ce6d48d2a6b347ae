<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>installation</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${keywright.home}</directory>
      <outputDirectory/>
      <excludes>
        <exclude>bin/*</exclude>
        <exclude>lib/*.aot*</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>${keywright.home}/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
  </fileSets>
</assembly>
