resource "openstack_bgpvpn_port_associate_v2" "appliance" {
  bgpvpn_id = openstack_bgpvpn_v2.backbone.id
  port_id   = openstack_networking_port_v2.appliance.id

  routes {
    type       = "prefix"
    prefix     = "172.16.0.0/16"
    local_pref = 100
  }
}

resource "openstack_bgpvpn_v2" "backbone" {
  name = "backbone"
}

resource "openstack_networking_port_v2" "appliance" {
  network_id = openstack_networking_network_v2.shop.id
}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

# --- suite ---

resource "openstack_bgpvpn_v2" "partner" {
  name = "partner"
}

after {
  advertise_fixed_ips = false

  routes {
    type      = "bgpvpn_id"
    bgpvpn_id = openstack_bgpvpn_v2.partner.id
  }
}

rival {
  routes {
    type       = "prefix"
    prefix     = "172.17.0.0/16"
    local_pref = 100
  }
}

suite {
  login = "admin"
}
