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

suite {
  exempt = {
    "drift.tags"  = "It names only what must be there. What others add shows in `all_tags`."
    "changes.mtu" = "To the old SDK an empty value leaves the choice to the server, and modules rely on that."
  }
}
