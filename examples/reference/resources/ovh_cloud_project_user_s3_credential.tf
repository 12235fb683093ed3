variable "service_name" {}

resource "ovh_cloud_project_user" "backup" {
  service_name = var.service_name
  description  = "Nightly backups"
  role_names   = ["objectstore_operator"]
}

resource "ovh_cloud_project_user_s3_credential" "backup" {
  service_name = var.service_name
  user_id      = ovh_cloud_project_user.backup.id
}

# --- suite ---
