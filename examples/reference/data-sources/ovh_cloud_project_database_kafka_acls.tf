variable "service_name" {}

data "ovh_cloud_project_database_kafka_acls" "all" {
  service_name = var.service_name
  cluster_id   = "8d1f6c52-3b7a-4e90-a5c4-17e2b9d0f634"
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

resource "ovh_cloud_project_database_kafka_acl" "shop" {
  service_name = var.service_name
  cluster_id   = ovh_cloud_project_database.kafka.id
  username     = "shop"
  topic        = "orders-*"
  permission   = "read"
}

instead {
  cluster_id = ovh_cloud_project_database_kafka_acl.shop.cluster_id
}

expect {
  acl_ids = [ovh_cloud_project_database_kafka_acl.shop.id]
}
