data "ovh_dbaas_logs_cluster" "default" {
  service_name = "ldp-ab-12345"
}

# --- suite ---

expect {
  cluster_id = "3f1c9a6e-7b52-4d08-a1e4-5c2d8e90b7f3"
  is_default = true
  urn        = "urn:v1:eu:resource:ldp:ldp-ab-12345"
}
