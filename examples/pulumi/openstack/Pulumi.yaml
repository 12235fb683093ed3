name: example-openstack
description: An instance with a data volume, and a volume attached to a host outside Nova.
runtime: python
