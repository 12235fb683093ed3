variable "service_name" {}

data "ovh_cloud_project_database_mongodb_user" "shop" {
  service_name = var.service_name
  cluster_id   = "8d1f6c52-3b7a-4e90-a5c4-17e2b9d0f634"
  name         = "shop@admin"
}

# --- suite ---

resource "ovh_cloud_project_database" "mongodb" {
  service_name = var.service_name
  engine       = "mongodb"
  version      = "7.0"
  plan         = "discovery"
  flavor       = "db2-free"

  nodes {
    region = "GRA"
  }

  nodes {
    region = "GRA"
  }

  nodes {
    region = "GRA"
  }
}

resource "ovh_cloud_project_database_mongodb_user" "shop" {
  service_name = var.service_name
  cluster_id   = ovh_cloud_project_database.mongodb.id
  name         = "shop"
  roles        = ["readWrite@shop"]
}

instead {
  cluster_id = ovh_cloud_project_database_mongodb_user.shop.cluster_id
}

expect {
  id    = ovh_cloud_project_database_mongodb_user.shop.id
  roles = ["readWrite@shop"]
}
