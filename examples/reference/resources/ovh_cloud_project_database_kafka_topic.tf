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

resource "ovh_cloud_project_database_kafka_topic" "orders" {
  service_name    = var.service_name
  cluster_id      = ovh_cloud_project_database.kafka.id
  name            = "orders"
  partitions      = 3
  retention_hours = 72
}

# --- suite ---

after {
  partitions          = 6
  replication         = 2
  min_insync_replicas = 2
  retention_bytes     = 1073741824
  retention_hours     = -1
}

after "replace" {
  partitions = 2
}

rival {
  retention_hours = 96
}
