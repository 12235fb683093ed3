variable "service_name" {}

data "ovh_cloud_project_users" "all" {
  service_name = var.service_name
}

# --- suite ---

resource "ovh_cloud_project_user" "backup" {
  service_name = var.service_name
  description  = "Nightly backups"
  role_names   = ["objectstore_operator"]
}

expect {
  users = [{ user_id = ovh_cloud_project_user.backup.id, description = "Nightly backups" }]
}
