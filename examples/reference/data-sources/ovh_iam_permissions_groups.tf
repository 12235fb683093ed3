data "ovh_iam_permissions_groups" "all" {}

# --- suite ---

resource "ovh_iam_permissions_group" "restart" {
  name        = "restart"
  description = "Restart servers"
  allow       = ["vps:apiovh:reboot"]
}

expect {
  urns = [ovh_iam_permissions_group.restart.urn]
}
