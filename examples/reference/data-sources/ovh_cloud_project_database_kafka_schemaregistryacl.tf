variable "service_name" {}

data "ovh_cloud_project_database_kafka_schemaregistryacl" "shop" {
  service_name = var.service_name
  cluster_id   = "8d1f6c52-3b7a-4e90-a5c4-17e2b9d0f634"
  id           = "e07b3d94-15ac-4c62-b8f3-6a2d90c4e751"
}

# --- suite ---

resource "ovh_cloud_project_database" "kafka" {
  service_name          = var.service_name
  engine                = "kafka"
  version               = "3.8"
  plan                  = "business"
  flavor                = "db1-4"
  kafka_schema_registry = true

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

resource "ovh_cloud_project_database_kafka_schemaregistryacl" "shop" {
  service_name = var.service_name
  cluster_id   = ovh_cloud_project_database.kafka.id
  username     = "shop"
  resource     = "Subject:orders"
  permission   = "schema_registry_read"
}

instead {
  cluster_id = ovh_cloud_project_database_kafka_schemaregistryacl.shop.cluster_id
  id         = ovh_cloud_project_database_kafka_schemaregistryacl.shop.id
}

expect {
  resource = "Subject:orders"
}
