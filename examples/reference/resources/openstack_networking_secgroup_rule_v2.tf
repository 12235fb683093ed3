resource "openstack_networking_secgroup_rule_v2" "https" {
  security_group_id = "5f0c7a52-9d1e-4b7a-8c35-2e6f1d0b9a41"
  direction         = "ingress"
  ethertype         = "IPv4"
  protocol          = "tcp"
  port_range_min    = 443
  port_range_max    = 443
  remote_ip_prefix  = "0.0.0.0/0"
}
