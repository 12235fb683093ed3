resource "openstack_networking_network_v2" "cluster" {
  name = "cluster"
  mtu  = 1400
  tags = ["production"]
}

# --- suite ---

after {
  name           = "staging"
  description    = "For trials"
  mtu            = 1300
  admin_state_up = false
  tags           = ["staging", "team:web"]
}
