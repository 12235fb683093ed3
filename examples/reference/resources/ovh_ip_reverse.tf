resource "ovh_ip_reverse" "mail" {
  ip         = "203.0.113.0/28"
  ip_reverse = "203.0.113.5"
  reverse    = "mail.example.com."
}

# --- suite ---

spelled {
  reverse = "mail.example.com"
}

after "replace" {
  reverse = "smtp.example.com"
}

suite {
  import_id = "${self.ip}|${self.ip_reverse}"
}
