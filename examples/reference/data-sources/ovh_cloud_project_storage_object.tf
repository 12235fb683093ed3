variable "service_name" {}

data "ovh_cloud_project_storage_object" "report" {
  service_name = var.service_name
  region_name  = "SBG"
  name         = "archive"
  key          = "reports/2030.csv"
}

# --- suite ---

expect {
  size          = 512
  storage_class = "STANDARD"
}
