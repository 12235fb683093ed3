resource "openstack_networking_address_group_v2" "offices" {
  name      = "offices"
  addresses = ["192.0.2.0/24", "2001:db8::/48"]
}

# --- suite ---

after {
  name        = "branches"
  description = "Where staff work"
  addresses   = ["192.0.2.0/24", "198.51.100.7/32"]
}

spelled {
  addresses = ["192.0.2.9/24", "2001:DB8:0::/48"]
}
