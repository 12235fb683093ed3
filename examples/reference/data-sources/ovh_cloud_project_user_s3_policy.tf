variable "service_name" {}

data "ovh_cloud_project_user_s3_policy" "backup" {
  service_name = var.service_name
  user_id      = "104217"
}

# --- suite ---

resource "ovh_cloud_project_user" "backup" {
  service_name = var.service_name
  description  = "Nightly backups"
  role_names   = ["objectstore_operator"]
}

resource "ovh_cloud_project_user_s3_policy" "backup" {
  service_name = var.service_name
  user_id      = ovh_cloud_project_user.backup.id

  policy = jsonencode({
    Statement = [{
      Sid      = "Backups"
      Effect   = "Allow"
      Action   = ["s3:PutObject"]
      Resource = ["arn:aws:s3:::backups/*"]
    }]
  })
}

instead {
  user_id = ovh_cloud_project_user.backup.id
}

expect {
  policy = ovh_cloud_project_user_s3_policy.backup.policy
}
