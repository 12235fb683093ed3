variable "service_name" {}

data "ovh_cloud_project_database_users" "all" {
  service_name = var.service_name
  engine       = "mysql"
  cluster_id   = "8d1f6c52-3b7a-4e90-a5c4-17e2b9d0f634"
}

# --- suite ---

resource "ovh_cloud_project_database" "mysql" {
  service_name = var.service_name
  engine       = "mysql"
  version      = "8"
  plan         = "essential"
  flavor       = "db1-4"

  nodes {
    region = "GRA"
  }
}

resource "ovh_cloud_project_database_user" "shop" {
  service_name = var.service_name
  engine       = "mysql"
  cluster_id   = ovh_cloud_project_database.mysql.id
  name         = "shop"
}

data "ovh_cloud_project_database_user" "built_in" {
  service_name = var.service_name
  engine       = "mysql"
  cluster_id   = ovh_cloud_project_database.mysql.id
  name         = "avnadmin"
}

instead {
  cluster_id = ovh_cloud_project_database_user.shop.cluster_id
}

expect {
  user_ids = [ovh_cloud_project_database_user.shop.id, data.ovh_cloud_project_database_user.built_in.id]
}
