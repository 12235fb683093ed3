name: example-ovh
description: An OVHcloud instance with its SSH key.
runtime: python
