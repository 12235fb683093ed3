data "ovh_dbaas_logs_input_engine" "logstash" {
  service_name  = "ldp-ab-12345"
  name          = "logstash"
  is_deprecated = false
}

# --- suite ---

expect {
  version = "8.x"
}
