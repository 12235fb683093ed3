data "ovh_iam_policy" "operators" {
  id = ovh_iam_policy.operators.id
}

resource "ovh_iam_policy" "operators" {
  name       = "operators"
  identities = ["urn:v1:eu:identity:group:ab12345-ovh/operators"]
  resources  = ["urn:v1:eu:resource:vps:vps-5d1c.vps.ovh.net"]
  allow      = ["vps:apiovh:*"]
}

# --- suite ---

expect {
  name      = "operators"
  allow     = ["vps:apiovh:*"]
  resources = ["urn:v1:eu:resource:vps:vps-5d1c.vps.ovh.net"]
}
