resource "openstack_networking_secgroup_v2" "web" {
  name = "web"
}

resource "openstack_networking_secgroup_rule_v2" "https" {
  security_group_id = openstack_networking_secgroup_v2.web.id
  direction         = "ingress"
  ethertype         = "IPv4"
  protocol          = "tcp"
  port_range_min    = 443
  port_range_max    = 443
  remote_ip_prefix  = "0.0.0.0/0"
}

# --- suite ---

spelled {
  protocol = "6"
}

after "replace" {
  port_range_max = 444
}

refused "after its end" {
  port_range_max = 80
}

suite {
  may_take_twins = true
}
