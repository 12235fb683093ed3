variable "service_name" {}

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

resource "ovh_cloud_project_database_prometheus" "metrics" {
  service_name = var.service_name
  engine       = "postgresql"
  cluster_id   = ovh_cloud_project_database.postgresql.id
}

# --- suite ---

after {
  password_reset = "spring"
}

suite {
  exempt = {
    "import.password" = "OVHcloud shows the password once, so an import lacks it."
    "rival"           = "Only `password_reset` changes in place, and the server does not keep it."
  }
}
