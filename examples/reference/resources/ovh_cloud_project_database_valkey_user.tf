variable "service_name" {}

resource "ovh_cloud_project_database" "valkey" {
  service_name = var.service_name
  engine       = "valkey"
  version      = "8.0"
  plan         = "essential"
  flavor       = "db1-4"

  nodes {
    region = "GRA"
  }
}

resource "ovh_cloud_project_database_valkey_user" "cache" {
  service_name = var.service_name
  cluster_id   = ovh_cloud_project_database.valkey.id
  name         = "cache"
  categories   = ["+@read"]
  keys         = ["sessions:*"]
}

# --- suite ---

after {
  categories     = ["+@read", "+@write"]
  commands       = ["-flushall"]
  channels       = ["events"]
  password_reset = "spring"
}

after "replace" {
  name = "queue"
}

rival {
  categories = ["+@set"]
}

suite {
  exempt = {
    "import.password" = "OVHcloud shows the password once, so an import lacks it."
  }
}
