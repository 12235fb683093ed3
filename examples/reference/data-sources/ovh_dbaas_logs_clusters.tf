data "ovh_dbaas_logs_clusters" "all" {
  service_name = "ldp-ab-12345"
}

# --- suite ---

expect {
  uuids = ["3f1c9a6e-7b52-4d08-a1e4-5c2d8e90b7f3", "8e5b0d47-c913-4a26-b7f8-2a6c1e4d9053"]
}
