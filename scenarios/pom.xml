<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.waybill</groupId>
    <artifactId>waybill</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>scenarios</artifactId>
  <description>The scenario catalogue and the runner that injects its faults.</description>

  <properties>
    <module.name>dev.waybill.scenarios</module.name>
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
      <groupId>dev.waybill</groupId>
      <artifactId>brokers</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>ledger</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>migration</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>reports</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
      <version>3.2</version>
    </dependency>
    <!-- For the JUnit entry point. Its users bring their own. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
