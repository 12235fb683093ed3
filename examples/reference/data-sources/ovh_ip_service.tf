data "ovh_ip_service" "mail" {
  service_name = "ip-203.0.113.77"
}

# --- suite ---

expect {
  ip = "203.0.113.77/32"
}
