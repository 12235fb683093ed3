resource "ovh_iploadbalancing_tcp_farm" "database" {
  service_name = "loadbalancer-7f3a"
  zone         = "all"
  port         = 5432
}

resource "ovh_iploadbalancing_tcp_frontend" "database" {
  service_name    = "loadbalancer-7f3a"
  display_name    = "database"
  zone            = "all"
  port            = "5432"
  default_farm_id = ovh_iploadbalancing_tcp_farm.database.id
}

# --- suite ---

after {
  display_name   = "database-public"
  port           = "5432,5433"
  disabled       = true
  dedicated_ipfo = ["203.0.113.77/32"]
  denied_source  = ["198.51.100.0/24"]
  ssl            = true
}
