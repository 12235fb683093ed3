variable "service_name" {}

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

resource "ovh_cloud_project_database_kafka_acl" "shop" {
  service_name = var.service_name
  cluster_id   = ovh_cloud_project_database.kafka.id
  username     = "shop"
  topic        = "orders-*"
  permission   = "read"
}

# --- suite ---

after "replace" {
  permission = "readwrite"
}
