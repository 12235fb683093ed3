variable "service_name" {
  type = string
}

data "ovh_cloud_project" "shop" {
  service_name = var.service_name
}

# --- suite ---

expect {
  project_id  = var.service_name
  description = "Shop"
}
