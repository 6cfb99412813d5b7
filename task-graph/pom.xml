<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lading</groupId>
    <artifactId>lading</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>lading-task-graph</artifactId>
  <description>A generic task graph and its parallel runner.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.resilience4j</groupId>
      <artifactId>resilience4j-retry</artifactId>
    </dependency>
  </dependencies>
</project>
