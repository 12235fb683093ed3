variable "service_name" {}

resource "ovh_cloud_project_region_storage_presign" "report" {
  service_name = var.service_name
  region_name  = "SBG"
  name         = "archive"
  object       = "reports/2030.csv"
  method       = "GET"
  expire       = 3600
}

# --- suite ---

after "replace" {
  expire = 600
}

suite {
  exempt = {
    "deleted" = "It exists only in state."
  }
}
