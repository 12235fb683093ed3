resource "openstack_lb_member_v2" "web" {
  pool_id       = openstack_lb_pool_v2.web.id
  address       = "10.20.0.101"
  protocol_port = 8080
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
  name            = "web-1"
  weight          = 0
  backup          = true
  monitor_address = "10.20.0.201"
  monitor_port    = 9090
  admin_state_up  = false
  tags            = ["a"]
}

after "replace" {
  protocol_port = 8081
}
