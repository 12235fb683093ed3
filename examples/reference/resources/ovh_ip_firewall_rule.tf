resource "ovh_ip_firewall" "web" {
  ip             = "203.0.113.0/28"
  ip_on_firewall = "203.0.113.2"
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

# --- suite ---

after "replace" {
  source      = null
  source_port = 44
  tcp_option  = "established"
  fragments   = true
}

suite {
  import_id = "${self.ip}|${self.ip_on_firewall}|${self.sequence}"
}
