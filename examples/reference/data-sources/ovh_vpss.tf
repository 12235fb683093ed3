data "ovh_vpss" "all" {}

# --- suite ---

expect {
  result = ["vps-5d1c.vps.ovh.net"]
}
