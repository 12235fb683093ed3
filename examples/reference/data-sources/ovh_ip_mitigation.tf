data "ovh_ip_mitigation" "web" {
  ip               = "203.0.113.0/28"
  ip_on_mitigation = "203.0.113.1"
}

# --- suite ---

resource "ovh_ip_mitigation" "web" {
  ip               = "203.0.113.0/28"
  ip_on_mitigation = "203.0.113.1"
}

expect {
  id    = ovh_ip_mitigation.web.id
  auto  = false
  state = "ok"
}
