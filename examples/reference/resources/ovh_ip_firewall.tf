resource "ovh_ip_firewall" "web" {
  ip             = "203.0.113.0/28"
  ip_on_firewall = "203.0.113.1"
  enabled        = true
}

# --- suite ---

after {
  enabled = false
}

after "replace" {
  ip_on_firewall = "203.0.113.3"
}

suite {
  exempt = { rival = "Its only argument that changes is a flag, which has no third value." }
}
