data "ovh_iam_permissions_group" "restart" {
  urn = ovh_iam_permissions_group.restart.urn
}

resource "ovh_iam_permissions_group" "restart" {
  name        = "restart"
  description = "Restart servers"
  allow       = ["vps:apiovh:reboot"]
}

# --- suite ---

expect {
  name  = "restart"
  allow = ["vps:apiovh:reboot"]
  id    = ovh_iam_permissions_group.restart.urn
}
