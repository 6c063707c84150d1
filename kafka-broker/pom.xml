<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.waybill</groupId>
    <artifactId>waybill</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>kafka-broker</artifactId>
  <description>The Kafka broker's jars as resources, so that they stay off the class path.</description>

  <properties>
    <module.name>dev.waybill.kafkabroker</module.name>
  </properties>
</project>
