variable "service_name" {}

data "ovh_cloud_project_containerregistries" "all" {
  service_name = var.service_name
}

# --- suite ---

resource "ovh_cloud_project_containerregistry" "images" {
  service_name = var.service_name
  name         = "images"
  region       = "GRA"
}

expect {
  result = [{ name = "images", region = "GRA" }]
}
