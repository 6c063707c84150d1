<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.waybill</groupId>
    <artifactId>waybill</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>benchmarks</artifactId>
  <description>Microbenchmarks, and the adapters measured beside their peers.</description>

  <properties>
    <module.name>dev.waybill.benchmarks</module.name>
  </properties>
</project>
