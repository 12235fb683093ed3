data "openstack_networking_subnet_v2" "nodes" {
  cidr = "10.20.0.0/24"
}
