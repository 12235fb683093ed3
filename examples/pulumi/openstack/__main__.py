"""An instance with a data volume, and a volume attached to a host outside Nova."""

import pulumi
from pulumi_openstack import blockstorage, compute, networking

config = pulumi.Config()

network = networking.Network("network")
subnet = networking.Subnet(
    "subnet",
    network_id=network.id,
    cidr="10.20.0.0/24",
    allocation_pools=[{"start": "10.20.0.10", "end": "10.20.0.99"}],
)

server = compute.Instance(
    "server",
    flavor_id=compute.get_flavor_output(name=config.require("flavor")).id,
    image_name=config.require("image"),
    networks=[{"uuid": subnet.network_id}],
    metadata={"tier": config.get("tier", "test")},
)
data = blockstorage.Volume("data", size=1, description="The server's data")
compute.VolumeAttach("data-on-server", instance_id=server.id, volume_id=data.id)

scratch = blockstorage.Volume("scratch", size=1, metadata={"tier": config.get("tier", "test")})
blockstorage.VolumeAttach(
    "scratch-on-host",
    volume_id=scratch.id,
    host_name=config.get("host", "render-01"),
    initiator="iqn.2026-01.com.example:render",
)

pulumi.export("address", server.access_ip_v4)
