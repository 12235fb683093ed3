name: example-rancher2
description: A Rancher node template with its cloud credential.
runtime: python
