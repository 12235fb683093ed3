variable "service_name" {}

data "ovh_cloud_project_database_kafka_user_access" "shop" {
  service_name = var.service_name
  cluster_id   = "8d1f6c52-3b7a-4e90-a5c4-17e2b9d0f634"
  user_id      = "2c9e47b1-60fd-4a38-9b75-d3a81c5e02f7"
}

# --- suite ---

resource "ovh_cloud_project_database" "kafka" {
  service_name = var.service_name
  engine       = "kafka"
  version      = "3.8"
  plan         = "business"
  flavor       = "db1-4"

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

resource "ovh_cloud_project_database_user" "shop" {
  service_name = var.service_name
  engine       = "kafka"
  cluster_id   = ovh_cloud_project_database.kafka.id
  name         = "shop"
}

instead {
  cluster_id = ovh_cloud_project_database.kafka.id
  user_id    = ovh_cloud_project_database_user.shop.id
}

expect {
  cert = "-----BEGIN CERTIFICATE-----\n${ovh_cloud_project_database_user.shop.id}\n-----END CERTIFICATE-----\n"
}
