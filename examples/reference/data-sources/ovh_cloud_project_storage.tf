variable "service_name" {}

data "ovh_cloud_project_storage" "archive" {
  service_name = var.service_name
  region_name  = "SBG"
  name         = "archive"
  prefix       = "reports/"
}

# --- suite ---

expect {
  objects_count = 2
  objects       = [{ key = "reports/2030.csv" }]
}
