resource "ovh_iploadbalancing_udp_farm" "dns" {
  service_name = "loadbalancer-7f3a"
  zone         = "all"
  port         = 53
}

resource "ovh_iploadbalancing_udp_frontend" "dns" {
  service_name    = "loadbalancer-7f3a"
  display_name    = "dns"
  zone            = "all"
  port            = "53"
  default_farm_id = ovh_iploadbalancing_udp_farm.dns.farm_id
}

# --- suite ---

after {
  display_name   = "dns-public"
  port           = "53,54"
  disabled       = true
  dedicated_ipfo = ["203.0.113.77/32"]
  zone           = "gra"
}
