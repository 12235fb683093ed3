resource "ovh_iploadbalancing_tcp_farm" "database" {
  service_name = "loadbalancer-7f3a"
  display_name = "database"
  zone         = "all"
  port         = 5432
  balance      = "leastconn"

  probe {
    type = "pgsql"
  }
}

# --- suite ---

after {
  display_name = "replicas"
  port         = 5433
  balance      = "source"
  stickiness   = "sourceIp"

  probe {
    type     = "tcp"
    interval = 60
    port     = 9000
  }
}

after {
  probe        = null
  balance      = null
  display_name = null
}

after "replace" {
  zone = "gra"
}

rival {
  display_name = "renamed"
}
