resource "openstack_networking_router_routes_v2" "edge" {
  router_id = openstack_networking_router_interface_v2.shop.router_id

  routes {
    destination_cidr = "172.16.0.0/16"
    next_hop         = "10.20.0.9"
  }

  routes {
    destination_cidr = "172.17.0.0/16"
    next_hop         = "10.20.0.9"
  }
}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

resource "openstack_networking_subnet_v2" "shop" {
  network_id = openstack_networking_network_v2.shop.id
  cidr       = "10.20.0.0/24"
}

resource "openstack_networking_router_v2" "edge" {
  name = "edge"
}

resource "openstack_networking_router_interface_v2" "shop" {
  router_id = openstack_networking_router_v2.edge.id
  subnet_id = openstack_networking_subnet_v2.shop.id
}

# --- suite ---

after {
  routes {
    destination_cidr = "172.16.0.0/16"
    next_hop         = "10.20.0.9"
  }

  routes {
    destination_cidr = "172.18.0.0/16"
    next_hop         = "10.20.0.8"
  }
}

rival {
  routes {
    destination_cidr = "172.19.0.0/16"
    next_hop         = "10.20.0.9"
  }
}
