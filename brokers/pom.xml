<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.waybill</groupId>
    <artifactId>waybill</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>brokers</artifactId>
  <description>Real Redis and Kafka servers under control, and the TCP fault proxy.</description>

  <properties>
    <module.name>dev.waybill.brokers</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>kafka-broker</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-transport</artifactId>
      <version>4.2.17.Final</version>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
