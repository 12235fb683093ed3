variable "service_name" {}

data "ovh_cloud_key_manager_secret" "website" {
  service_name = var.service_name
  secret_id    = ovh_cloud_key_manager_secret.website.id
}

resource "ovh_cloud_key_manager_secret" "website" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "website"
  secret_type  = "OPAQUE"
}

# --- suite ---

expect {
  name          = "website"
  location      = { region = "GRA11" }
  current_state = { status = "ACTIVE" }
}
