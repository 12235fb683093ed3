resource "openstack_networking_secgroup_v2" "database" {
  name                 = "database"
  description          = "No outgoing traffic"
  delete_default_rules = true
}

# --- suite ---

after {
  name        = "ledger"
  description = "Sealed"
  tags        = ["production"]
}
