variable "service_name" {}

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

# --- suite ---

after "replace" {
  parameters = { indexPrefix = "shop" }
}
