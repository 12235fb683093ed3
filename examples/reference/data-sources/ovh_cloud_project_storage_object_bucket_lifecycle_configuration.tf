variable "service_name" {}

data "ovh_cloud_project_storage_object_bucket_lifecycle_configuration" "logs" {
  service_name   = var.service_name
  region_name    = "GRA"
  container_name = "logs"
}

# --- suite ---

resource "ovh_cloud_project_storage_object_bucket_lifecycle_configuration" "logs" {
  service_name   = var.service_name
  region_name    = "GRA"
  container_name = ovh_cloud_project_storage.logs.name

  rules = [{
    id         = "old-logs"
    status     = "enabled"
    filter     = { prefix = "web/" }
    expiration = { days = 90 }
  }]
}

resource "ovh_cloud_project_storage" "logs" {
  service_name = var.service_name
  region_name  = "GRA"
  name         = "logs"
}

expect {
  rules = [{ id = "old-logs", expiration = { days = 90 } }]
}
