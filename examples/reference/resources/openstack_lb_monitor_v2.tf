resource "openstack_lb_monitor_v2" "web" {
  pool_id     = openstack_lb_pool_v2.web.id
  type        = "HTTP"
  url_path    = "/healthz"
  delay       = 10
  timeout     = 5
  max_retries = 2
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
  name             = "web"
  delay            = 20
  max_retries_down = 5
  http_method      = "HEAD"
  http_version     = "1.1"
  domain_name      = "shop.example.com"
  expected_codes   = "200-204"
  admin_state_up   = false
}

after "replace" {
  type           = "TCP"
  url_path       = null
  http_method    = null
  http_version   = null
  domain_name    = null
  expected_codes = null
}

suite {
  exempt = { "changes.url_path" = "As on upstream, an empty text leaves it to the server. Modules pass one for checks without a path." }
}
