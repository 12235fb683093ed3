data "ovh_ip_firewall" "web" {
  ip             = "203.0.113.0/28"
  ip_on_firewall = "203.0.113.1"
}

# --- suite ---

resource "ovh_ip_firewall" "web" {
  ip             = "203.0.113.0/28"
  ip_on_firewall = "203.0.113.1"
  enabled        = true
}

expect {
  id      = ovh_ip_firewall.web.id
  enabled = true
  state   = "ok"
}
