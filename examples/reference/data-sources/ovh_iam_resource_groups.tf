data "ovh_iam_resource_groups" "all" {}

# --- suite ---

resource "ovh_iam_resource_group" "shop" {
  name      = "shop"
  resources = ["urn:v1:eu:resource:vps:vps-5d1c.vps.ovh.net"]
}

expect {
  resource_groups = [ovh_iam_resource_group.shop.id]
}
