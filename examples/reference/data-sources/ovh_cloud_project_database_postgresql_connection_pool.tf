variable "service_name" {}

data "ovh_cloud_project_database_postgresql_connection_pool" "web" {
  service_name = var.service_name
  cluster_id   = "8d1f6c52-3b7a-4e90-a5c4-17e2b9d0f634"
  name         = "web"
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

resource "ovh_cloud_project_database_postgresql_connection_pool" "web" {
  service_name = var.service_name
  cluster_id   = ovh_cloud_project_database.postgresql.id
  name         = "web"
  database_id  = ovh_cloud_project_database_database.shop.id
  mode         = "transaction"
  size         = 10
}

instead {
  cluster_id = ovh_cloud_project_database_postgresql_connection_pool.web.cluster_id
}

expect {
  id   = ovh_cloud_project_database_postgresql_connection_pool.web.id
  mode = "transaction"
  size = 10
}
