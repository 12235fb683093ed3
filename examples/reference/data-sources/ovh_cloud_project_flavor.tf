variable "service_name" {}
variable "flavor_id" {}

data "ovh_cloud_project_flavor" "web" {
  service_name = var.service_name
  id           = var.flavor_id
}

# --- suite ---

expect {
  name       = "b3-8"
  plan_codes = { hourly = "b3-8.consumption" }
}
