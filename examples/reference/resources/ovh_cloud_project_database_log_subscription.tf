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

resource "ovh_cloud_project_database_log_subscription" "logs" {
  service_name = var.service_name
  engine       = "postgresql"
  cluster_id   = ovh_cloud_project_database.postgresql.id
  stream_id    = "2c9e47b1-60fd-4a38-9b75-d3a81c5e02f7"
  kind         = "customer_logs"
}

# --- suite ---

after "replace" {
  stream_id = "b54a0e93-7c21-4f6d-8e10-5a9d3c7f2b48"
}

suite {
  exempt = {
    "secrets" = "Upstream marks `ldp_service_name` sensitive, but it is no credential, and is in the path of the operation that is polled."
  }
}
