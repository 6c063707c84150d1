<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.waybill</groupId>
    <artifactId>waybill</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>examples</artifactId>
  <description>An order service and the snippets in the docs.</description>

  <properties>
    <module.name>dev.waybill.examples</module.name>
  </properties>
</project>
