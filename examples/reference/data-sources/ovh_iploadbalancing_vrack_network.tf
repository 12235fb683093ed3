data "ovh_iploadbalancing_vrack_network" "backend" {
  service_name     = "loadbalancer-7f3a"
  vrack_network_id = 1042
}

# --- suite ---

resource "ovh_iploadbalancing_vrack_network" "backend" {
  service_name = "loadbalancer-7f3a"
  display_name = "backend"
  subnet       = "10.0.0.0/16"
  nat_ip       = "10.0.0.0/27"
  vlan         = 42
}

instead {
  service_name     = "loadbalancer-7f3a"
  vrack_network_id = ovh_iploadbalancing_vrack_network.backend.vrack_network_id
}

expect {
  subnet = "10.0.0.0/16"
  nat_ip = "10.0.0.0/27"
  vlan   = 42
}
