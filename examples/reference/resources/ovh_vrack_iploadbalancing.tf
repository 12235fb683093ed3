resource "ovh_vrack_iploadbalancing" "shop" {
  service_name     = "pn-10042"
  ip_loadbalancing = "loadbalancer-7f3a"
}

# --- suite ---

after "replace" {
  service_name = "pn-10043"
}
