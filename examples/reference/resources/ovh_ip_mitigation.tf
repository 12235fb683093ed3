resource "ovh_ip_mitigation" "web" {
  ip               = "203.0.113.0/28"
  ip_on_mitigation = "203.0.113.1"
}

# --- suite ---

after "replace" {
  ip_on_mitigation = "203.0.113.2"
}

suite {
  exempt = { "drift.permanent" = "It has no effect, so state keeps what was configured." }
}
