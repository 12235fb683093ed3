data "ovh_iam_resource_group" "shop" {
  id = ovh_iam_resource_group.shop.id
}

resource "ovh_iam_resource_group" "shop" {
  name      = "shop"
  resources = ["urn:v1:eu:resource:vps:vps-5d1c.vps.ovh.net"]
}

# --- suite ---

expect {
  name      = "shop"
  resources = ["urn:v1:eu:resource:vps:vps-5d1c.vps.ovh.net"]
}
