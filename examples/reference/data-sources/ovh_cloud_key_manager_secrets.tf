variable "service_name" {}

data "ovh_cloud_key_manager_secrets" "all" {
  service_name = var.service_name
}

# --- suite ---

resource "ovh_cloud_key_manager_secret" "website" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "website"
  secret_type  = "OPAQUE"
}

expect {
  secrets = [{ name = "website", location = { region = "GRA11" } }]
}
