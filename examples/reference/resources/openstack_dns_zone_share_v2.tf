variable "partner_project_id" {
  type    = string
  default = "5c1f0a6e9b3d4c7f8a2e6d4b1c9f7e30"
}

resource "openstack_dns_zone_share_v2" "partner" {
  zone_id           = openstack_dns_zone_v2.shop.id
  target_project_id = var.partner_project_id
}

resource "openstack_dns_zone_v2" "shop" {
  name  = "example.com."
  email = "hostmaster@example.org"
}

# --- suite ---

data "openstack_dns_zone_share_v2" "found" {
  zone_id    = openstack_dns_zone_share_v2.partner.zone_id
  depends_on = [openstack_dns_zone_share_v2.partner]

  lifecycle {
    postcondition {
      condition     = self.share_id == openstack_dns_zone_share_v2.partner.id
      error_message = "It did not find what was made."
    }
  }
}

suite {
  unique = ["example"]
}
