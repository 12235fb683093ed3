variable "service_name" {}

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

# --- suite ---

after {
  rules = [
    {
      id          = "old-logs"
      status      = "enabled"
      expiration  = { date = "2040-01-31" }
      transitions = [{ days = 30, storage_class = "STANDARD_IA" }]
    },
    {
      id                                = "leftovers"
      status                            = "enabled"
      abort_incomplete_multipart_upload = { days_after_initiation = 7 }
      noncurrent_version_expiration     = { noncurrent_days = 10 }
    },
  ]
}

rival {
  rules = [{ id = "all", status = "disabled", expiration = { days = 1 } }]
}
