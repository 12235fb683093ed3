variable "service_name" {}

data "ovh_cloud_project_database_valkey_user" "cache" {
  service_name = var.service_name
  cluster_id   = "8d1f6c52-3b7a-4e90-a5c4-17e2b9d0f634"
  name         = "cache"
}

# --- suite ---

resource "ovh_cloud_project_database" "valkey" {
  service_name = var.service_name
  engine       = "valkey"
  version      = "8.0"
  plan         = "essential"
  flavor       = "db1-4"

  nodes {
    region = "GRA"
  }
}

resource "ovh_cloud_project_database_valkey_user" "cache" {
  service_name = var.service_name
  cluster_id   = ovh_cloud_project_database.valkey.id
  name         = "cache"
  categories   = ["+@read"]
  keys         = ["sessions:*"]
}

instead {
  cluster_id = ovh_cloud_project_database_valkey_user.cache.cluster_id
}

expect {
  id       = ovh_cloud_project_database_valkey_user.cache.id
  keys     = ["sessions:*"]
  channels = ["*"]
}
