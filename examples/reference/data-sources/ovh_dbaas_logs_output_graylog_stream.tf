data "ovh_dbaas_logs_output_graylog_stream" "shop" {
  service_name = "ldp-ab-12345"
  title        = "shop"
}

# --- suite ---

resource "ovh_dbaas_logs_output_graylog_stream" "shop" {
  service_name = "ldp-ab-12345"
  title        = "shop"
  description  = "Logs of the shop"
}

resource "ovh_dbaas_logs_output_graylog_stream" "office" {
  service_name = "ldp-ab-12345"
  title        = "office"
  description  = "Logs of the office"
}

expect {
  stream_id   = ovh_dbaas_logs_output_graylog_stream.shop.id
  write_token = ovh_dbaas_logs_output_graylog_stream.shop.write_token
}
