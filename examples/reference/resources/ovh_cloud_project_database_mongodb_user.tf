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

resource "ovh_cloud_project_database_mongodb_user" "shop" {
  service_name = var.service_name
  cluster_id   = ovh_cloud_project_database.mongodb.id
  name         = "shop"
  roles        = ["readWrite@shop"]
}

# --- suite ---

after {
  roles          = ["read@shop", "backup@admin"]
  password_reset = "spring"
}

after "replace" {
  name = "billing"
}

refused "must name a database" {
  roles = ["read"]
}

rival {
  roles = ["dbAdmin@shop"]
}

suite {
  exempt = {
    "import.password" = "OVHcloud shows the password once, so an import lacks it."
  }
}
