<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>example-etcd-java</artifactId>
  <version>1</version>
  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.source>11</maven.compiler.source>
    <maven.compiler.target>11</maven.compiler.target>
    <mainClass>App</mainClass>
  </properties>
  <dependencies>
    <!-- After: mvn -f sdk/java install -->
    <dependency>
      <groupId>com.pulumi</groupId>
      <artifactId>etcd</artifactId>
      <version>0.1.0</version>
    </dependency>
  </dependencies>
</project>
