<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.waybill</groupId>
    <artifactId>waybill</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>reports</artifactId>
  <description>Turns saved results into reports, comparisons, advice and gates.</description>

  <properties>
    <module.name>dev.waybill.reports</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>ledger</artifactId>
    </dependency>
  </dependencies>
</project>
