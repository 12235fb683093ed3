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

# --- suite ---

after {
  mode = "session"
  size = 20
}

after "replace" {
  name = "workers"
}

rival {
  size = 15
}
