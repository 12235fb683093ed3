name: example-etcd-go
description: A setting in etcd. `sdk` is a copy of target/pulumi-sdks/etcd, from `make pulumi-sdks`.
runtime: go
