"""A cluster with a project in it, and lookups whose single lists the official SDK takes as objects."""

import pulumi
import pulumi_rancher2 as rancher2

machines = rancher2.MachineConfigV2("machines", generate_name="nodes", linode_config={"region": "fr-par"})
pool = {
    "name": "nodes",
    "quantity": pulumi.Config().get_int("nodes", 1),
    "etcd_role": True,
    "control_plane_role": True,
    "worker_role": True,
    "machine_config": {"kind": machines.kind, "name": machines.name},
}
cluster = rancher2.ClusterV2("cluster", kubernetes_version="v1.33.5+rke2r1", rke_config={"machine_pools": [pool]})
project = rancher2.Project(
    "project",
    cluster_id=cluster.cluster_v1_id,
    resource_quota={"project_limit": {"pods": "9"}, "namespace_default_limit": {"pods": "3"}},
)

found_cluster = rancher2.get_cluster_v2_output(
    name=cluster.id.apply(lambda id: id.split("/")[1]), generate_kube_config=True
)
found_project = project.id.apply(lambda id: id.split(":")[0]).apply(
    lambda cluster_id: rancher2.get_project_output(cluster_id=cluster_id, name=project.name)
)
pulumi.export("kind", found_cluster.rke_config.machine_pools[0].machine_config.kind)
pulumi.export("pods", found_project.resource_quota.project_limit.pods)
pulumi.export("command", pulumi.Output.unsecret(cluster.cluster_registration_token.node_command))
