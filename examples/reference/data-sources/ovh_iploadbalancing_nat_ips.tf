data "ovh_iploadbalancing_nat_ips" "sources" {
  service_name = "loadbalancer-7f3a"
}

# --- suite ---

expect {
  nat_ips = [{ zone = "gra", ip = ["10.108.0.0/14"] }]
}
