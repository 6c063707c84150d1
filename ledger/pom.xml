<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.waybill</groupId>
    <artifactId>waybill</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>ledger</artifactId>
  <description>The history format, the checker and the results model.</description>

  <properties>
    <module.name>dev.waybill.ledger</module.name>
  </properties>
</project>
