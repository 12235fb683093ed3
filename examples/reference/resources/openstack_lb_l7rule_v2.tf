resource "openstack_lb_l7rule_v2" "checkout" {
  l7policy_id  = openstack_lb_l7policy_v2.secure.id
  type         = "PATH"
  compare_type = "STARTS_WITH"
  value        = "/checkout"
}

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
  type   = "HEADER"
  key    = "X-Debug"
  value  = "on"
  invert = true
}

rival {
  value = "/basket"
}

refused "needs a `key`" {
  type = "COOKIE"
}
