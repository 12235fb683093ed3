resource "ovh_iploadbalancing_http_farm" "shop" {
  service_name = "loadbalancer-7f3a"
  zone         = "all"
  port         = 8080
}

resource "ovh_iploadbalancing_http_farm_server" "first" {
  service_name = "loadbalancer-7f3a"
  farm_id      = ovh_iploadbalancing_http_farm.shop.id
  display_name = "shop-1"
  address      = "192.0.2.10"
  status       = "active"
}

# --- suite ---

after {
  display_name           = "shop-a"
  status                 = "inactive"
  port                   = 8081
  weight                 = 5
  backup                 = true
  probe                  = true
  ssl                    = true
  on_marked_down         = "shutdown-sessions"
  proxy_protocol_version = "v2"
}

after "replace" {
  address = "192.0.2.11"
}
