data "openstack_containerinfra_nodegroup_v1" "workers" {
  cluster_id = "shop"
  name       = "default-worker"
}
