variable "service_name" {}

data "ovh_cloud_project_databases" "all" {
  service_name = var.service_name
  engine       = "postgresql"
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

expect {
  cluster_ids = [ovh_cloud_project_database.postgresql.id]
}
