data "openstack_networking_secgroup_v2" "default" {
  name = "default"
}
