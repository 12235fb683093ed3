ephemeral "openstack_containerinfra_cluster_v1" "shop" {
  name = "shop"
}
