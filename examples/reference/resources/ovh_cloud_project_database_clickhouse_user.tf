variable "service_name" {}

resource "ovh_cloud_project_database" "clickhouse" {
  service_name = var.service_name
  engine       = "clickhouse"
  version      = "25.3"
  plan         = "production"
  flavor       = "b3-8"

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

resource "ovh_cloud_project_database_clickhouse_user" "reports" {
  service_name = var.service_name
  cluster_id   = ovh_cloud_project_database.clickhouse.id
  name         = "reports"
}

# --- suite ---

after {
  password_reset = "spring"
}

after "replace" {
  name = "billing"
}

suite {
  exempt = {
    "import.password" = "OVHcloud shows the password once, so an import lacks it."
    "rival"           = "Only `password_reset` changes in place, and the server does not keep it."
  }
}
