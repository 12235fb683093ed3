variable "service_name" {}

data "ovh_cloud_project_storage_objects" "reports" {
  service_name = var.service_name
  region_name  = "SBG"
  name         = "archive"
  prefix       = "reports/"
}

# --- suite ---

expect {
  objects = [{ key = "reports/2030.csv", size = 512 }]
}
