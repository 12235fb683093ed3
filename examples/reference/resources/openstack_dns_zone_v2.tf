resource "openstack_dns_zone_v2" "shop" {
  name  = "example.com."
  email = "hostmaster@example.org"
}

# --- suite ---

data "openstack_dns_zone_v2" "found" {
  name = openstack_dns_zone_v2.shop.name

  lifecycle {
    postcondition {
      condition     = self.id == openstack_dns_zone_v2.shop.id && self.status == "ACTIVE"
      error_message = "It did not find what was made."
    }
  }
}

after {
  description = "The shop"
  ttl         = 600
  email       = "dns@example.org"
}

spelled {
  name = "example.COM"
}

suite {
  unique = ["example"]

  exempt = {
    "changes.email" = "A primary zone must have one, so an empty one keeps it."
  }
}
