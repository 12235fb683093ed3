variable "service_name" {}

data "ovh_cloud_project_database_integrations" "all" {
  service_name = var.service_name
  engine       = "postgresql"
  cluster_id   = "8d1f6c52-3b7a-4e90-a5c4-17e2b9d0f634"
}

# --- suite ---

resource "ovh_cloud_project_database" "postgresql" {
  service_name = var.service_name
  engine       = "postgresql"
  version      = "17"
  plan         = "essential"
  flavor       = "db1-4"

  nodes {
    region = "GRA"
  }
}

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

resource "ovh_cloud_project_database_integration" "logs" {
  service_name           = var.service_name
  engine                 = "postgresql"
  cluster_id             = ovh_cloud_project_database.postgresql.id
  source_service_id      = ovh_cloud_project_database.postgresql.id
  destination_service_id = ovh_cloud_project_database.opensearch.id
  type                   = "opensearchLogs"
}

instead {
  cluster_id = ovh_cloud_project_database_integration.logs.cluster_id
}

expect {
  integration_ids = [ovh_cloud_project_database_integration.logs.id]
}
