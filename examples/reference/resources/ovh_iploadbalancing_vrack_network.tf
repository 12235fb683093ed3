resource "ovh_iploadbalancing_vrack_network" "backend" {
  service_name = "loadbalancer-7f3a"
  display_name = "backend"
  subnet       = "10.0.0.0/16"
  nat_ip       = "10.0.0.0/27"
  vlan         = 42
}

# --- suite ---

after {
  display_name = "servers"
  nat_ip       = "10.0.1.0/27"
  vlan         = 43
}

after "replace" {
  subnet = "10.0.0.0/20"
}
