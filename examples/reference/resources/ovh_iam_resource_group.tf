resource "ovh_iam_resource_group" "shop" {
  name      = "shop"
  resources = ["urn:v1:eu:resource:vps:vps-5d1c.vps.ovh.net"]
}

# --- suite ---

after {
  name      = "web-shop"
  resources = ["urn:v1:eu:resource:dnsZone:example.com"]
}

after {
  resources = null
}
