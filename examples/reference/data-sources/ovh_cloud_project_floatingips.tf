variable "service_name" {}

data "ovh_cloud_project_floatingips" "all" {
  service_name = var.service_name
  region_name  = "GRA11"
}

# --- suite ---

expect {
  cloud_project_floatingips = [{ ip = "203.0.113.42", status = "down" }]
}
