<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.waybill</groupId>
    <artifactId>waybill</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>migration</artifactId>
  <description>Copies, verifies, cuts over and rolls back between transports.</description>

  <properties>
    <module.name>dev.waybill.migration</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>redis-pubsub</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>redis-list</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>redis-streams</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>kafka</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.roaringbitmap</groupId>
      <artifactId>RoaringBitmap</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>brokers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
