variable "service_name" {}

data "ovh_cloud_key_manager_containers" "all" {
  service_name = var.service_name
}

# --- suite ---

resource "ovh_cloud_key_manager_container" "website" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "website"
  type         = "GENERIC"
}

expect {
  containers = [{ name = "website", location = { region = "GRA11" } }]
}
