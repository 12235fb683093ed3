data "ovh_iploadbalancings" "all" {}

# --- suite ---

expect {
  iploadbalancings = ["loadbalancer-7f3a"]
}
