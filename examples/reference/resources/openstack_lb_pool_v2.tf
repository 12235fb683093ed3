resource "openstack_lb_pool_v2" "web" {
  listener_id = openstack_lb_listener_v2.http.id
  protocol    = "HTTP"
  lb_method   = "LEAST_CONNECTIONS"

  persistence {
    type = "HTTP_COOKIE"
  }
}

resource "openstack_lb_listener_v2" "http" {
  loadbalancer_id = openstack_lb_loadbalancer_v2.web.id
  protocol        = "HTTP"
  protocol_port   = 80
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
  name           = "web"
  description    = "The shop's servers"
  lb_method      = "ROUND_ROBIN"
  tags           = ["a"]
  tls_enabled    = true
  tls_versions   = ["TLSv1.3"]
  alpn_protocols = ["http/1.1"]

  persistence {
    type        = "APP_COOKIE"
    cookie_name = "session"
  }
}

after {
  tls_enabled    = false
  tls_versions   = []
  alpn_protocols = []
  persistence    = null
}

after "replace" {
  protocol = "PROXY"
}

refused "`cookie_name` must be set with `APP_COOKIE`" {
  persistence {
    type = "APP_COOKIE"
  }
}
