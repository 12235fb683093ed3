variable "service_name" {}

resource "ovh_cloud_project_database" "mysql" {
  service_name = var.service_name
  engine       = "mysql"
  version      = "8"
  plan         = "essential"
  flavor       = "db1-4"

  nodes {
    region = "GRA"
  }
}

resource "ovh_cloud_project_database_user" "shop" {
  service_name = var.service_name
  engine       = "mysql"
  cluster_id   = ovh_cloud_project_database.mysql.id
  name         = "shop"
}

# --- suite ---

after {
  password_reset = "spring"
}

after "replace" {
  name = "billing"
}

refused "only one user" {
  engine = "grafana"
}

suite {
  exempt = {
    "import.password" = "OVHcloud shows the password once, so an import lacks it."
    "rival"           = "Only `password_reset` changes in place, and the server does not keep it."
  }
}
