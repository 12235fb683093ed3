resource "openstack_bgpvpn_router_associate_v2" "edge" {
  bgpvpn_id              = openstack_bgpvpn_v2.backbone.id
  router_id              = openstack_networking_router_v2.edge.id
  advertise_extra_routes = true
}

resource "openstack_bgpvpn_v2" "backbone" {
  name = "backbone"
}

resource "openstack_networking_router_v2" "edge" {
  name = "edge"
}

# --- suite ---

after {
  advertise_extra_routes = false
}

suite {
  login = "admin"

  exempt = {
    "rival" = "Its one argument is a flag, which has no third value."
  }
}
