resource "ovh_hosting_privatedatabase_whitelist" "office" {
  service_name = "ab12345-001"
  ip           = "203.0.113.7"
  name         = "Office"
  service      = true
  sftp         = false
}

# --- suite ---

after {
  name = "Head office"
  sftp = true
}

after "replace" {
  ip = "198.51.100.0/24"
}

spelled {
  ip = "203.0.113.7/32"
}
