variable "service_name" {}

data "ovh_cloud_project_user_s3_credential" "backup" {
  service_name  = var.service_name
  user_id       = "104217"
  access_key_id = "5d0c2f7ab8e94c61a3f79b4e08d6c215"
}

# --- suite ---

resource "ovh_cloud_project_user" "backup" {
  service_name = var.service_name
  description  = "Nightly backups"
  role_names   = ["objectstore_operator"]
}

resource "ovh_cloud_project_user_s3_credential" "backup" {
  service_name = var.service_name
  user_id      = ovh_cloud_project_user.backup.id
}

instead {
  user_id       = ovh_cloud_project_user.backup.id
  access_key_id = ovh_cloud_project_user_s3_credential.backup.id
}

expect {
  secret_access_key = ovh_cloud_project_user_s3_credential.backup.secret_access_key
}
