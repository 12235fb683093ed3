resource "ovh_dbaas_logs_output_graylog_stream" "shop" {
  service_name = "ldp-ab-12345"
  title        = "shop"
  description  = "Logs of the shop"
}

data "ovh_dbaas_logs_output_graylog_stream_url" "shop" {
  service_name = "ldp-ab-12345"
  stream_id    = ovh_dbaas_logs_output_graylog_stream.shop.id
}

# --- suite ---

expect {
  url = [{ type = "TCP_TLS_GELF", address = "gra9.logs.example.net:12202" }]
}
