variable "service_name" {}

resource "ovh_cloud_project_containerregistry" "images" {
  service_name = var.service_name
  name         = "images"
  region       = "GRA"
}

# --- suite ---

after {
  name    = "shop-images"
  plan_id = "9f728ba5-998b-4401-ab0f-000000000002"
}

after "replace" {
  region = "DE"
}
