data "openstack_containerinfra_clustertemplate_v1" "stable" {
  name = "stable"
}
