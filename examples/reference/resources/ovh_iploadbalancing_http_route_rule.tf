resource "ovh_iploadbalancing_http_route" "moved" {
  service_name = "loadbalancer-7f3a"

  action {
    type   = "redirect"
    status = 301
    target = "https://example.com/"
  }
}

resource "ovh_iploadbalancing_http_route_rule" "old_host" {
  service_name = "loadbalancer-7f3a"
  route_id     = ovh_iploadbalancing_http_route.moved.id
  field        = "host"
  match        = "is"
  pattern      = "old.example.com"
}

# --- suite ---

after {
  field        = "header"
  sub_field    = "X-Shop"
  match        = "startswith"
  pattern      = "old"
  negate       = true
  display_name = "all others"
}
