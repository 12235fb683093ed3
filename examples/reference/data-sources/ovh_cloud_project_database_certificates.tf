variable "service_name" {}

data "ovh_cloud_project_database_certificates" "shop" {
  service_name = var.service_name
  engine       = "postgresql"
  cluster_id   = "8d1f6c52-3b7a-4e90-a5c4-17e2b9d0f634"
}

# --- suite ---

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

instead {
  cluster_id = ovh_cloud_project_database.postgresql.id
}

expect {
  ca = "-----BEGIN CERTIFICATE-----\n${ovh_cloud_project_database.postgresql.id}\n-----END CERTIFICATE-----\n"
}
