resource "openstack_networking_segment_v2" "rack" {
  name         = "rack-2"
  network_id   = openstack_networking_network_v2.shop.id
  network_type = "vxlan"
}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

# --- suite ---

data "openstack_networking_segment_v2" "found" {
  network_id = openstack_networking_segment_v2.rack.network_id
  name       = openstack_networking_segment_v2.rack.name

  lifecycle {
    postcondition {
      condition     = self.segment_id == openstack_networking_segment_v2.rack.id
      error_message = "It did not find what was made."
    }
  }
}

after {
  name        = "rack-3"
  description = "Second row"
}

suite {
  login = "admin"
}
