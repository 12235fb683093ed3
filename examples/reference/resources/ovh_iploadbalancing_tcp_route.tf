resource "ovh_iploadbalancing_tcp_frontend" "database" {
  service_name = "loadbalancer-7f3a"
  zone         = "all"
  port         = "5434"
}

resource "ovh_iploadbalancing_tcp_route" "blocked" {
  service_name = "loadbalancer-7f3a"
  display_name = "blocked"
  frontend_id  = ovh_iploadbalancing_tcp_frontend.database.id
  weight       = 1

  action {
    type = "reject"
  }
}

# --- suite ---

resource "ovh_iploadbalancing_tcp_farm" "database" {
  service_name = "loadbalancer-7f3a"
  zone         = "all"
  port         = 5432
}

after {
  display_name = "to-database"
  weight       = 2

  action {
    type   = "farm"
    target = ovh_iploadbalancing_tcp_farm.database.id
  }
}
