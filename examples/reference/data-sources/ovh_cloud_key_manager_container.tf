variable "service_name" {}

data "ovh_cloud_key_manager_container" "website" {
  service_name = var.service_name
  container_id = ovh_cloud_key_manager_container.website.id
}

resource "ovh_cloud_key_manager_container" "website" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "website"
  type         = "GENERIC"
}

# --- suite ---

expect {
  name          = "website"
  location      = { region = "GRA11" }
  current_state = { status = "ACTIVE" }
}
