resource "ovh_dbaas_logs_output_opensearch_index" "products" {
  service_name = "ldp-ab-12345"
  suffix       = "products"
  description  = "The shop's products"
  nb_shard     = 1
}

# --- suite ---

after {
  description = "All that the shop sells"
}

after "replace" {
  suffix   = "catalogue"
  nb_shard = 2
}
