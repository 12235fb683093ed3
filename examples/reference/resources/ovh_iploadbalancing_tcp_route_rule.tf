resource "ovh_iploadbalancing_tcp_route" "blocked" {
  service_name = "loadbalancer-7f3a"

  action {
    type = "reject"
  }
}

resource "ovh_iploadbalancing_tcp_route_rule" "outsiders" {
  service_name = "loadbalancer-7f3a"
  route_id     = ovh_iploadbalancing_tcp_route.blocked.id
  field        = "source"
  match        = "in"
  pattern      = "198.51.100.0/24"
}

# --- suite ---

after {
  field        = "sni"
  match        = "is"
  pattern      = "db.example.com"
  negate       = true
  display_name = "all others"
}
