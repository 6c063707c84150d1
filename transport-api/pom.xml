<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.waybill</groupId>
    <artifactId>waybill</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>transport-api</artifactId>
  <description>The transport SPI, the handler loop and memory://.</description>

  <properties>
    <module.name>dev.waybill.transport</module.name>
  </properties>
</project>
