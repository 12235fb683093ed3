resource "openstack_lb_l7policy_v2" "secure" {
  listener_id        = openstack_lb_listener_v2.http.id
  action             = "REDIRECT_PREFIX"
  redirect_prefix    = "https://shop.example.com"
  redirect_http_code = 301
}

resource "openstack_lb_listener_v2" "http" {
  loadbalancer_id = openstack_lb_loadbalancer_v2.web.id
  protocol        = "HTTP"
  protocol_port   = 80
}

resource "openstack_lb_loadbalancer_v2" "web" {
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
  name            = "moved"
  action          = "REDIRECT_TO_URL"
  redirect_prefix = null
  redirect_url    = "https://example.com/moved"
}

after {
  action             = "REJECT"
  redirect_url       = null
  redirect_http_code = null
}

refused "must be empty unless" {
  action = "REJECT"
}
