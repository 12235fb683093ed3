variable "service_name" {}

data "ovh_cloud_project_flavors" "b3_8" {
  service_name = var.service_name
  region       = "GRA11"
  name_filter  = "b3-8"
}

# --- suite ---

variable "flavor_id" {}

expect {
  flavors = [{ id = var.flavor_id, vcpus = 2 }]
}
