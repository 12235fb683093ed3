name: example-etcd-java
description: A setting in etcd. `sdk` is a copy of target/pulumi-sdks/etcd, from `make pulumi-sdks`.
runtime: java
