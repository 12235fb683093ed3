data "openstack_networking_floatingip_v2" "bastion" {
  address = "203.0.113.20"
}
