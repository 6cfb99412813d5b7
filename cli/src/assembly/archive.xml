<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <baseDirectory>lading-${project.version}</baseDirectory>

  <files>
    <file>
      <source>src/dist/bin/lading</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <!-- kubectl finds its plugins on PATH by this name. -->
    <file>
      <source>src/dist/bin/lading</source>
      <outputDirectory>bin</outputDirectory>
      <destName>kubectl-lading</destName>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/${project.artifactId}-${project.version}.jar</source>
      <outputDirectory>lib</outputDirectory>
      <destName>lading.jar</destName>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>src/dist/libexec</directory>
      <outputDirectory>libexec</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>../manifests-samples</directory>
      <outputDirectory>manifests-samples</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>../deploy</directory>
      <outputDirectory>deploy</outputDirectory>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
    </dependencySet>
  </dependencySets>
</assembly>
