resource "ovh_dbaas_logs_role" "auditors" {
  service_name = "ldp-ab-12345"
  name         = "auditors"
  description  = "Reads the shop's logs"
}

resource "ovh_dbaas_logs_output_graylog_stream" "payments" {
  service_name = "ldp-ab-12345"
  title        = "payments"
  description  = "Logs of the payments"
}

resource "ovh_dbaas_logs_role_permission_stream" "payments" {
  service_name = "ldp-ab-12345"
  role_id      = ovh_dbaas_logs_role.auditors.id
  stream_id    = ovh_dbaas_logs_output_graylog_stream.payments.id
}

# --- suite ---
