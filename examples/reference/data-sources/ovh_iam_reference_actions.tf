data "ovh_iam_reference_actions" "vps" {
  type = "vps"
}

# --- suite ---

expect {
  actions = [{ action = "vps:apiovh:get" }, { action = "vps:apiovh:reboot", categories = ["OPERATE"] }]
}
