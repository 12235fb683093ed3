variable "service_name" {}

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

# --- suite ---

after {
  policy = jsonencode({
    Statement = [{
      Sid      = "Backups"
      Effect   = "Allow"
      Action   = ["s3:PutObject", "s3:GetObject"]
      Resource = ["arn:aws:s3:::backups/*"]
    }]
  })
}

rival {
  policy = jsonencode({
    Statement = [{
      Sid      = "Backups"
      Effect   = "Allow"
      Action   = ["s3:DeleteObject"]
      Resource = ["arn:aws:s3:::backups/*"]
    }]
  })
}
