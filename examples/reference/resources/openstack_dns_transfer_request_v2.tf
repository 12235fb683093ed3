variable "partner_project_id" {
  type    = string
  default = "5c1f0a6e9b3d4c7f8a2e6d4b1c9f7e30"
}

resource "openstack_dns_transfer_request_v2" "shop" {
  zone_id           = openstack_dns_zone_v2.shop.id
  target_project_id = var.partner_project_id
}

resource "openstack_dns_zone_v2" "shop" {
  name  = "example.com."
  email = "hostmaster@example.org"
}

# --- suite ---

after {
  description = "Sold"
}

refused "chooses the `key`" {
  key = "open-sesame"
}

suite {
  unique = ["example"]
}
