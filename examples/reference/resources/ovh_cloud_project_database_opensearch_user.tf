variable "service_name" {}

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

# --- suite ---

after {
  password_reset = "spring"

  acls {
    pattern    = "logs-*"
    permission = "readwrite"
  }

  acls {
    pattern    = "audit-*"
    permission = "deny"
  }
}

after "replace" {
  name = "reader"
}

rival {
  acls {
    pattern    = "metrics-*"
    permission = "read"
  }
}

suite {
  exempt = {
    "import.password" = "OVHcloud shows the password once, so an import lacks it."
  }
}
