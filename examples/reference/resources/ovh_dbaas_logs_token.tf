resource "ovh_dbaas_logs_token" "grafana" {
  service_name = "ldp-ab-12345"
  name         = "grafana"
}

# --- suite ---

after "replace" {
  name = "dashboards"
}
