<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.waybill</groupId>
    <artifactId>waybill</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>cli</artifactId>
  <description>The waybill command: argument parsing and wiring.</description>

  <properties>
    <module.name>dev.waybill.cli</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>scenarios</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>reports</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.waybill</groupId>
      <artifactId>migration</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <id>archive</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>waybill-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <formats>${archive.format}</formats>
              <tarLongFileMode>posix</tarLongFileMode>
              <descriptors>src/archive/assembly.xml</descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
