variable "service_name" {}

data "ovh_cloud_project_database_databases" "all" {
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

resource "ovh_cloud_project_database_database" "shop" {
  service_name = var.service_name
  engine       = "postgresql"
  cluster_id   = ovh_cloud_project_database.postgresql.id
  name         = "shop"
}

data "ovh_cloud_project_database_database" "built_in" {
  service_name = var.service_name
  engine       = "postgresql"
  cluster_id   = ovh_cloud_project_database.postgresql.id
  name         = "defaultdb"
}

instead {
  cluster_id = ovh_cloud_project_database_database.shop.cluster_id
}

expect {
  database_ids = [ovh_cloud_project_database_database.shop.id, data.ovh_cloud_project_database_database.built_in.id]
}
