resource "openstack_dns_transfer_accept_v2" "shop" {
  zone_transfer_request_id = openstack_dns_transfer_request_v2.shop.id
  key                      = openstack_dns_transfer_request_v2.shop.key
}

resource "openstack_dns_transfer_request_v2" "shop" {
  zone_id = openstack_dns_zone_v2.shop.id
}

resource "openstack_dns_zone_v2" "shop" {
  name  = "example.com."
  email = "hostmaster@example.org"
}

# --- suite ---

suite {
  unique = ["example"]

  exempt = {
    "generated"   = "Designate never shows the `key` again."
    "forbidden"   = "An offer can be accepted once, and that cannot be undone."
    "foreign_404" = "An offer can be accepted once, and that cannot be undone."
    "maintenance" = "An offer can be accepted once, and that cannot be undone."
    "deleted"     = "An offer can be accepted once, and that cannot be undone."
    "storm"       = "An offer can be accepted once, and that cannot be undone."
    "late_create" = "An offer can be accepted once, and that cannot be undone."
    "look_alike"  = "An offer can be accepted once, and that cannot be undone."
    "stall"       = "An offer can be accepted once, and that cannot be undone."
    "campaign"    = "An offer can be accepted once, and that cannot be undone."
  }
}
