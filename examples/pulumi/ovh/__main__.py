"""An OVHcloud instance with its SSH key."""

import pulumi
import pulumi_ovh as ovh

config = pulumi.Config()
project = config.require("project")

key = ovh.CloudSSHKey("operator", service_name=project, public_key=config.require("publicKey"))

web = ovh.CloudInstance(
    "web",
    service_name=project,
    region="GRA11",
    flavor_id=config.require("flavorId"),
    image_id=config.require("imageId"),
    ssh_key_name=key.name,
    networks=[{"auto_assign_public_ip": True}],
    opts=pulumi.ResourceOptions(custom_timeouts=pulumi.CustomTimeouts(create=config.get("patience", "15m"))),
)

pulumi.export("status", web.resource_status)
