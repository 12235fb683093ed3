name: example-etcd-typescript
description: A setting in etcd. `sdk` is a copy of target/pulumi-sdks/etcd, from `make pulumi-sdks`.
runtime: nodejs
