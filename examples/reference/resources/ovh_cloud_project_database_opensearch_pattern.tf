variable "service_name" {}

resource "ovh_cloud_project_database" "opensearch" {
  service_name = var.service_name
  engine       = "opensearch"
  version      = "2"
  plan         = "essential"
  flavor       = "db1-4"

  nodes {
    region = "GRA"
  }
}

resource "ovh_cloud_project_database_opensearch_pattern" "logs" {
  service_name    = var.service_name
  cluster_id      = ovh_cloud_project_database.opensearch.id
  pattern         = "logs-*"
  max_index_count = 14
}

# --- suite ---

after "replace" {
  max_index_count = 30
}
