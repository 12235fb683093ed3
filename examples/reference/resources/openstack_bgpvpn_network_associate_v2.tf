resource "openstack_bgpvpn_network_associate_v2" "shop" {
  bgpvpn_id  = openstack_bgpvpn_v2.backbone.id
  network_id = openstack_networking_network_v2.shop.id
}

resource "openstack_bgpvpn_v2" "backbone" {
  name = "backbone"
}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

# --- suite ---

suite {
  login = "admin"
}
