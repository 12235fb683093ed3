resource "ovh_iploadbalancing_http_farm" "shop" {
  service_name = "loadbalancer-7f3a"
  display_name = "shop"
  zone         = "all"
  port         = 8080
  balance      = "roundrobin"

  probe {
    type = "http"
    url  = "/health"
  }
}

# --- suite ---

after {
  display_name = "storefront"
  port         = 8081
  balance      = "uri"
  stickiness   = "cookie"

  probe {
    type      = "http"
    url       = "/ready"
    interval  = 60
    method    = "GET"
    match     = "status"
    pattern   = "503"
    negate    = true
    force_ssl = true
    port      = 9000
  }
}

after {
  port       = null
  stickiness = null
}

after "replace" {
  zone = "gra"
}

rival {
  display_name = "renamed"
}
