resource "openstack_networking_floatingip_v2" "bastion" {
  pool        = "public"
  description = "SSH entry"
}
