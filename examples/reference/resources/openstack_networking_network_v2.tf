resource "openstack_networking_network_v2" "cluster" {
  name = "cluster"
  mtu  = 1400
  tags = ["production"]
}
