resource "ovh_iploadbalancing_udp_farm" "dns" {
  service_name = "loadbalancer-7f3a"
  display_name = "dns"
  zone         = "all"
  port         = 53
}

# --- suite ---

after {
  display_name = "resolvers"
  port         = 5353
}

after "replace" {
  zone = "gra"
}
