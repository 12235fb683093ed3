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

resource "ovh_cloud_project_database_postgresql_user" "replica" {
  service_name = var.service_name
  cluster_id   = ovh_cloud_project_database.postgresql.id
  name         = "replica"
  roles        = ["replication"]
}

# --- suite ---

after {
  roles          = ["replication", "monitoring"]
  password_reset = "spring"
}

after "replace" {
  name = "standby"
}

rival {
  roles = ["auditing"]
}

suite {
  exempt = {
    "import.password" = "OVHcloud shows the password once, so an import lacks it."
  }
}
