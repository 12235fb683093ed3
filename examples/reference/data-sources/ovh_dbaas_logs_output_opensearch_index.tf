data "ovh_dbaas_logs_output_opensearch_index" "products" {
  service_name = "ldp-ab-12345"
  name         = "logs-ab-12345-i-products"
}

# --- suite ---

resource "ovh_dbaas_logs_output_opensearch_index" "products" {
  service_name = "ldp-ab-12345"
  suffix       = "products"
  description  = "The shop's products"
  nb_shard     = 1
}

expect {
  index_id = ovh_dbaas_logs_output_opensearch_index.products.id
  nb_shard = 1
}
