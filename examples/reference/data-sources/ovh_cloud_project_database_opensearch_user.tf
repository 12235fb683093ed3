variable "service_name" {}

data "ovh_cloud_project_database_opensearch_user" "shipper" {
  service_name = var.service_name
  cluster_id   = "8d1f6c52-3b7a-4e90-a5c4-17e2b9d0f634"
  name         = "shipper"
}

# --- suite ---

resource "ovh_cloud_project_database" "opensearch" {
  service_name            = var.service_name
  engine                  = "opensearch"
  version                 = "2"
  plan                    = "essential"
  flavor                  = "db1-4"
  opensearch_acls_enabled = true

  nodes {
    region = "GRA"
  }
}

resource "ovh_cloud_project_database_opensearch_user" "shipper" {
  service_name = var.service_name
  cluster_id   = ovh_cloud_project_database.opensearch.id
  name         = "shipper"

  acls {
    pattern    = "logs-*"
    permission = "write"
  }
}

instead {
  cluster_id = ovh_cloud_project_database_opensearch_user.shipper.cluster_id
}

expect {
  id   = ovh_cloud_project_database_opensearch_user.shipper.id
  acls = [{ pattern = "logs-*", permission = "write" }]
}
