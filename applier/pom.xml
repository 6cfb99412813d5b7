<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lading</groupId>
    <artifactId>lading</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>lading-applier</artifactId>
  <description>Plans, applies and reconciles a payload on a cluster.</description>

  <dependencies>
    <dependency>
      <groupId>dev.lading</groupId>
      <artifactId>lading-payload</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lading</groupId>
      <artifactId>lading-task-graph</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lading</groupId>
      <artifactId>lading-registry</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.core5</groupId>
      <artifactId>httpcore5</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lading</groupId>
      <artifactId>lading-sandbox</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../deploy/crds</directory>
        <targetPath>dev/lading/applier/status</targetPath>
        <includes>
          <include>*.json</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
