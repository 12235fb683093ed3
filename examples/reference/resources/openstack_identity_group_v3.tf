resource "openstack_identity_group_v3" "operators" {
  name        = "operators"
  description = "On call for the shop"
}

# --- suite ---

after {
  name        = "operators-on-call"
  description = "Day and night"
}

after {
  description = null
}

suite {
  login  = "admin"
  unique = ["operators"]
}
