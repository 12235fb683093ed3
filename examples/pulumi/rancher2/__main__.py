"""A Rancher node template with its cloud credential."""

import pulumi
import pulumi_rancher2 as rancher2

config = pulumi.Config()

credential = rancher2.CloudCredential(
    "credential",
    openstack_credential_config={"password": config.require_secret("openstackPassword")},
)

template = rancher2.NodeTemplate(
    "worker",
    cloud_credential_id=credential.id,
    engine_opt={"log-driver": "journald"},
    openstack_config={
        "auth_url": "https://keystone.example.com/v3",
        "region": "RegionOne",
        "availability_zone": "nova",
        "domain_name": "Default",
        "tenant_name": "platform",
        "username": "rancher",
        "flavor_name": config.get("flavor", "m1.large"),
        "image_name": "ubuntu-24.04",
        "net_name": "nodes",
    },
)

pulumi.export("driver", template.driver)
