variable "service_name" {}

resource "ovh_cloud_project_user" "backup" {
  service_name = var.service_name
  description  = "Nightly backups"
  role_names   = ["objectstore_operator"]
}

# --- suite ---

after {
  role_names = ["volume_operator", "compute_operator"]
}

after {
  role_name      = "network_operator"
  password_reset = "2026-06"
}

after "replace" {
  description = "Weekly backups"
}

rival {
  role_names = ["administrator"]
}

refused "has no role" {
  role_names = ["operator"]
}

suite {
  exempt = {
    "import.password" = "OVHcloud shows the password once, so an import lacks it."
    "drift.role_name" = "The API does not tell which argument named a role, so a refresh shows a new one in role_names."
  }
}
