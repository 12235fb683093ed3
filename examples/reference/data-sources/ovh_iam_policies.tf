data "ovh_iam_policies" "all" {}

# --- suite ---

resource "ovh_iam_policy" "operators" {
  name       = "operators"
  identities = ["urn:v1:eu:identity:group:ab12345-ovh/operators"]
  resources  = ["urn:v1:eu:resource:vps:vps-5d1c.vps.ovh.net"]
  allow      = ["vps:apiovh:*"]
}

expect {
  policies = [ovh_iam_policy.operators.id]
}
