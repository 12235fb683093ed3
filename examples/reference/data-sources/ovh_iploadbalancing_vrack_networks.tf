data "ovh_iploadbalancing_vrack_networks" "tagged" {
  service_name = "loadbalancer-7f3a"
  vlan_id      = 42
}

# --- suite ---

resource "ovh_iploadbalancing_vrack_network" "backend" {
  service_name = "loadbalancer-7f3a"
  display_name = "backend"
  subnet       = "10.0.0.0/16"
  nat_ip       = "10.0.0.0/27"
  vlan         = 42
}

resource "ovh_iploadbalancing_vrack_network" "office" {
  service_name = "loadbalancer-7f3a"
  display_name = "office"
  subnet       = "10.1.0.0/16"
  nat_ip       = "10.1.0.0/27"
  vlan         = 43
}

expect {
  result = [ovh_iploadbalancing_vrack_network.backend.vrack_network_id]
}
