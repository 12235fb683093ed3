resource "ovh_iploadbalancing_http_farm" "shop" {
  service_name = "loadbalancer-7f3a"
  zone         = "all"
  port         = 8080
}

resource "ovh_iploadbalancing_http_frontend" "shop" {
  service_name    = "loadbalancer-7f3a"
  display_name    = "shop"
  zone            = "all"
  port            = "80"
  default_farm_id = ovh_iploadbalancing_http_farm.shop.id
}

# --- suite ---

after {
  display_name      = "shop-public"
  port              = "80,81"
  disabled          = true
  dedicated_ipfo    = ["203.0.113.77/32"]
  allowed_source    = ["192.0.2.0/24", "198.51.100.0/24"]
  ssl               = true
  hsts              = true
  http_header       = ["X-Client-Port %cp"]
  redirect_location = "https://example.com/"
}
