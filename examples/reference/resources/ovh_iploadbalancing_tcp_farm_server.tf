resource "ovh_iploadbalancing_tcp_farm" "database" {
  service_name = "loadbalancer-7f3a"
  zone         = "all"
  port         = 5432
}

resource "ovh_iploadbalancing_tcp_farm_server" "first" {
  service_name = "loadbalancer-7f3a"
  farm_id      = ovh_iploadbalancing_tcp_farm.database.id
  display_name = "database-1"
  address      = "192.0.2.10"
  status       = "active"
}

# --- suite ---

after {
  display_name           = "database-a"
  status                 = "inactive"
  port                   = 5433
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
