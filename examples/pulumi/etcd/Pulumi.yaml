name: example-etcd
description: Settings and a secret in etcd.
runtime: python
