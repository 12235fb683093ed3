data "ovh_dbaas_logs_input_engine" "logstash" {
  service_name = "ldp-ab-12345"
  name         = "logstash"
  version      = "8.x"
}

# --- suite ---

expect {
  is_deprecated = false
}
