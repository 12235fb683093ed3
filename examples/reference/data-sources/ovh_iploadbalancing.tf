data "ovh_iploadbalancing" "front" {
  ipv4  = "203.0.113.40"
  state = "ok"
}

# --- suite ---

expect {
  service_name = "loadbalancer-7f3a"
  zone         = ["gra"]
}
