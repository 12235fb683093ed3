variable "service_name" {}

resource "ovh_cloud_project_database" "mongodb" {
  service_name = var.service_name
  engine       = "mongodb"
  version      = "7.0"
  plan         = "discovery"
  flavor       = "db2-free"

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

resource "ovh_cloud_project_database_mongodb_prometheus" "metrics" {
  service_name = var.service_name
  cluster_id   = ovh_cloud_project_database.mongodb.id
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
