resource "ovh_dbaas_logs_role" "support" {
  service_name = "ldp-ab-12345"
  name         = "support"
  description  = "Reads the shop's logs"
}

# --- suite ---

after {
  name        = "help-desk"
  description = "Answers customers"
}
