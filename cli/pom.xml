<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lading</groupId>
    <artifactId>lading</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>lading-cli</artifactId>
  <description>The lading command.</description>

  <dependencies>
    <dependency>
      <groupId>dev.lading</groupId>
      <artifactId>lading-applier</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lading</groupId>
      <artifactId>lading-sandbox</artifactId>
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
</project>
