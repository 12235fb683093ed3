data "ovh_vracks" "all" {}

# --- suite ---

expect {
  result = ["pn-10042", "pn-10043"]
}
