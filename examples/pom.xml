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
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <spring-boot.version>4.2.0</spring-boot.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
      <version>${spring-boot.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>transport-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>redis-list</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>redis-streams</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>kafka</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>redis-pubsub</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>brokers</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
        <version>${spring-boot.version}</version>
        <configuration>
          <classifier>app</classifier>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>repackage</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
