data "ovh_dbaas_logs_cluster_retention" "two_weeks" {
  service_name = "ldp-ab-12345"
  cluster_id   = "3f1c9a6e-7b52-4d08-a1e4-5c2d8e90b7f3"
  duration     = "P14D"
}

# --- suite ---

expect {
  retention_id = "a4d2e8c0-1f36-4b79-8c5a-0e7b3d9f6214"
}
