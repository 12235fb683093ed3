resource "openstack_identity_role_v3" "auditor" {
  name = "auditor"
}

# --- suite ---

after {
  name = "auditor-external"
}

suite {
  login  = "admin"
  unique = ["auditor"]
}
