data "ovh_hosting_privatedatabase" "blog" {
  service_name = "ab12345-001"
}

# --- suite ---

expect {
  ram     = 512
  version = "postgresql_17"
}
