resource "openstack_networking_subnet_route_v2" "office" {
  subnet_id        = "5f0c7a52-9d1e-4b7a-8c35-2e6f1d0b9a41"
  destination_cidr = "172.16.0.0/16"
  next_hop         = "10.20.0.9"
}
