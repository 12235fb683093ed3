resource "openstack_taas_tap_mirror_v2" "audit" {
  name        = "audit"
  port_id     = openstack_networking_port_v2.web.id
  mirror_type = "gre"
  remote_ip   = "192.0.2.50"

  directions {
    in  = 1001
    out = 1002
  }
}

resource "openstack_networking_port_v2" "web" {
  network_id = openstack_networking_network_v2.shop.id
}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

# --- suite ---

after {
  description = "For the intrusion detector"
}

after "replace" {
  directions {
    out = 1003
  }
}
