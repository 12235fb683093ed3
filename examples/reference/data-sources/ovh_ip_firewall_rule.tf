data "ovh_ip_firewall_rule" "first" {
  ip             = "203.0.113.0/28"
  ip_on_firewall = "203.0.113.1"
  sequence       = 0
}

# --- suite ---

resource "ovh_ip_firewall" "web" {
  ip             = "203.0.113.0/28"
  ip_on_firewall = "203.0.113.1"
}

resource "ovh_ip_firewall_rule" "ssh" {
  ip               = ovh_ip_firewall.web.ip
  ip_on_firewall   = ovh_ip_firewall.web.ip_on_firewall
  sequence         = 0
  action           = "permit"
  protocol         = "tcp"
  source           = "192.0.2.0/24"
  destination_port = 22
}

expect {
  action           = "permit"
  source           = "192.0.2.0/24"
  destination_port = "eq 22"
}
