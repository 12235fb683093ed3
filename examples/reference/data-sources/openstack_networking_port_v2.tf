data "openstack_networking_port_v2" "proxy" {
  fixed_ip = "10.20.0.100"
}
