variable "service_name" {}

data "ovh_cloud_project_database" "events" {
  service_name = var.service_name
  engine       = "kafka"
  id           = "8d1f6c52-3b7a-4e90-a5c4-17e2b9d0f634"
}

# --- suite ---

resource "ovh_cloud_project_database" "kafka" {
  service_name           = var.service_name
  engine                 = "kafka"
  version                = "3.8"
  plan                   = "business"
  flavor                 = "db1-4"
  kafka_rest_api         = true
  advanced_configuration = { "kafka.num_partitions" = "3" }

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

instead {
  id = ovh_cloud_project_database.kafka.id
}

expect {
  plan                   = "business"
  kafka_rest_api         = true
  advanced_configuration = { "kafka.num_partitions" = "3" }
  nodes                  = [{ region = "GRA" }, { region = "GRA" }, { region = "GRA" }]
  endpoints              = [{ component = "kafka", port = 20184 }]
}
