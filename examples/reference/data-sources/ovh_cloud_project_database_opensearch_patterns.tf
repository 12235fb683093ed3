variable "service_name" {}

data "ovh_cloud_project_database_opensearch_patterns" "all" {
  service_name = var.service_name
  cluster_id   = "8d1f6c52-3b7a-4e90-a5c4-17e2b9d0f634"
}

# --- suite ---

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

instead {
  cluster_id = ovh_cloud_project_database_opensearch_pattern.logs.cluster_id
}

expect {
  pattern_ids = [ovh_cloud_project_database_opensearch_pattern.logs.id]
}
