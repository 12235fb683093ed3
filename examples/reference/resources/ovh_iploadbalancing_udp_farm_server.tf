resource "ovh_iploadbalancing_udp_farm" "dns" {
  service_name = "loadbalancer-7f3a"
  zone         = "all"
  port         = 53
}

resource "ovh_iploadbalancing_udp_farm_server" "first" {
  service_name = "loadbalancer-7f3a"
  farm_id      = ovh_iploadbalancing_udp_farm.dns.farm_id
  display_name = "dns-1"
  address      = "192.0.2.10"
  status       = "active"
}

# --- suite ---

after {
  display_name = "dns-a"
  status       = "inactive"
  port         = 54
}

after "replace" {
  address = "192.0.2.11"
}
