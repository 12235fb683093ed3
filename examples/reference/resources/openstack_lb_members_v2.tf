resource "openstack_lb_members_v2" "web" {
  pool_id = openstack_lb_pool_v2.web.id

  member {
    address       = "10.20.0.101"
    protocol_port = 8080
  }

  member {
    address       = "10.20.0.102"
    protocol_port = 8080
    backup        = true
  }
}

resource "openstack_lb_pool_v2" "web" {
  loadbalancer_id = openstack_lb_loadbalancer_v2.web.id
  protocol        = "HTTP"
  lb_method       = "ROUND_ROBIN"
}

resource "openstack_lb_loadbalancer_v2" "web" {
  name          = "web"
  vip_subnet_id = openstack_networking_subnet_v2.shop.id
}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

resource "openstack_networking_subnet_v2" "shop" {
  network_id = openstack_networking_network_v2.shop.id
  cidr       = "10.20.0.0/24"
}

# --- suite ---

after {
  member {
    name          = "web-1"
    address       = "10.20.0.101"
    protocol_port = 8080
    weight        = 5
    monitor_port  = 9090
  }

  member {
    address       = "10.20.0.103"
    protocol_port = 8080
  }
}

rival {
  member {
    address       = "10.20.0.104"
    protocol_port = 8081
  }
}
