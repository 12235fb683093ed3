data "openstack_networking_subnetpool_v2" "teams" {
  name = "teams"
}
