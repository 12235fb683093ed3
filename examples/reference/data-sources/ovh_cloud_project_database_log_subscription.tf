variable "service_name" {}

data "ovh_cloud_project_database_log_subscription" "logs" {
  service_name = var.service_name
  engine       = "postgresql"
  cluster_id   = "8d1f6c52-3b7a-4e90-a5c4-17e2b9d0f634"
  id           = "e07b3d94-15ac-4c62-b8f3-6a2d90c4e751"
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

resource "ovh_cloud_project_database_log_subscription" "logs" {
  service_name = var.service_name
  engine       = "postgresql"
  cluster_id   = ovh_cloud_project_database.postgresql.id
  stream_id    = "2c9e47b1-60fd-4a38-9b75-d3a81c5e02f7"
  kind         = "customer_logs"
}

instead {
  cluster_id = ovh_cloud_project_database_log_subscription.logs.cluster_id
  id         = ovh_cloud_project_database_log_subscription.logs.id
}

expect {
  stream_id     = "2c9e47b1-60fd-4a38-9b75-d3a81c5e02f7"
  resource_name = ovh_cloud_project_database.postgresql.id
}
