resource "ovh_dbaas_logs_output_graylog_stream" "checkout" {
  service_name = "ldp-ab-12345"
  title        = "checkout"
  description  = "Logs of the checkout"
}

resource "ovh_dbaas_logs_output_opensearch_alias" "sales" {
  service_name = "ldp-ab-12345"
  suffix       = "sales"
  description  = "Everything about sales"
  streams      = [ovh_dbaas_logs_output_graylog_stream.checkout.id]
}

# --- suite ---

resource "ovh_dbaas_logs_output_opensearch_index" "orders" {
  service_name = "ldp-ab-12345"
  suffix       = "orders"
  description  = "The shop's orders"
  nb_shard     = 1
}

after {
  description = "Orders alone"
  streams     = []
  indexes     = [ovh_dbaas_logs_output_opensearch_index.orders.id]
}
