variable "service_name" {}

resource "ovh_cloud_project_workflow_backup" "nightly" {
  service_name = var.service_name
  region_name  = "GRA11"
  instance_id  = "5c1e7a90-3b24-4d6f-8e15-a2f9c0d47b38"
  name         = "nightly"
  cron         = "30 2 * * *"
  rotation     = 7
}

# --- suite ---

after "replace" {
  rotation            = 14
  max_execution_count = 30
}
