variable "service_name" {}

data "ovh_cloud_project_user" "backup" {
  service_name = var.service_name
  user_id      = "104217"
}

# --- suite ---

resource "ovh_cloud_project_user" "backup" {
  service_name = var.service_name
  description  = "Nightly backups"
  role_names   = ["objectstore_operator"]
}

instead {
  user_id = ovh_cloud_project_user.backup.id
}

expect {
  description = "Nightly backups"
  roles       = [{ name = "objectstore_operator" }]
}
