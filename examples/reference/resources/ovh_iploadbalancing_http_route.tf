resource "ovh_iploadbalancing_http_frontend" "shop" {
  service_name = "loadbalancer-7f3a"
  zone         = "all"
  port         = "8000"
}

resource "ovh_iploadbalancing_http_route" "moved" {
  service_name = "loadbalancer-7f3a"
  display_name = "moved"
  frontend_id  = ovh_iploadbalancing_http_frontend.shop.id
  weight       = 1

  action {
    type   = "redirect"
    status = 301
    target = "https://example.com/"
  }
}

# --- suite ---

resource "ovh_iploadbalancing_http_farm" "shop" {
  service_name = "loadbalancer-7f3a"
  zone         = "all"
  port         = 8080
}

after {
  display_name = "to-shop"
  weight       = 2

  action {
    type   = "farm"
    target = ovh_iploadbalancing_http_farm.shop.id
  }
}
