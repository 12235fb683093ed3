data "ovh_me_identity_groups" "all" {}

# --- suite ---

resource "ovh_me_identity_group" "auditors" {
  name = "auditors"
}

expect {
  groups = ["auditors"]
}
