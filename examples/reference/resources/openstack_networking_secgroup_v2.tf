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

suite {
  exempt = {
    "drift.tags"          = "It names only what must be there. What others add shows in `all_tags`."
    "changes.description" = "To the old SDK an empty value leaves the choice to the server, and modules rely on that."
  }
}
