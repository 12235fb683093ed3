variable "service_name" {}

data "ovh_cloud_project_database_clickhouse_user" "reports" {
  service_name = var.service_name
  cluster_id   = "8d1f6c52-3b7a-4e90-a5c4-17e2b9d0f634"
  name         = "reports"
}

# --- suite ---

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

instead {
  cluster_id = ovh_cloud_project_database_clickhouse_user.reports.cluster_id
}

expect {
  id     = ovh_cloud_project_database_clickhouse_user.reports.id
  status = "READY"
}
