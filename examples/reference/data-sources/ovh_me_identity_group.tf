data "ovh_me_identity_group" "auditors" {
  name = "auditors"
}

# --- suite ---

resource "ovh_me_identity_group" "auditors" {
  name = "auditors"
  role = "UNPRIVILEGED"
}

expect {
  role = "UNPRIVILEGED"
  urn  = ovh_me_identity_group.auditors.urn
}
