variable "service_name" {}

data "ovh_cloud_project_loadbalancer_flavors" "all" {
  service_name = var.service_name
  region_name  = "GRA11"
}

# --- suite ---

expect {
  flavors = [{ name = "small" }, { name = "medium" }]
}
