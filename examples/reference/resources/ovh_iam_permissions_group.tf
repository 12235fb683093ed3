resource "ovh_iam_permissions_group" "restart" {
  name        = "restart"
  description = "Restart servers"
  allow       = ["vps:apiovh:reboot"]
}

# --- suite ---

after {
  description = "Run servers"
  allow       = ["vps:apiovh:*"]
  except      = ["vps:apiovh:terminate"]
  deny        = ["vps:apiovh:reinstall"]
}
