data "ovh_hosting_privatedatabase_whitelist" "office" {
  service_name = "ab12345-001"
  ip           = "203.0.113.7"
}

# --- suite ---

resource "ovh_hosting_privatedatabase_whitelist" "office" {
  service_name = "ab12345-001"
  ip           = "203.0.113.7"
  name         = "Office"
  service      = true
  sftp         = false
}

expect {
  id      = "ab12345-001/203.0.113.7/32"
  name    = "Office"
  service = true
}
