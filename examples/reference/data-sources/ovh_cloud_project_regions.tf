variable "service_name" {}

data "ovh_cloud_project_regions" "with_storage" {
  service_name    = var.service_name
  has_services_up = ["storage"]
}

# --- suite ---

expect {
  names = ["GRA", "SBG"]
}
