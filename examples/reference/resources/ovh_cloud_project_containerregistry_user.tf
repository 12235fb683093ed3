variable "service_name" {}

resource "ovh_cloud_project_containerregistry" "images" {
  service_name = var.service_name
  name         = "images"
  region       = "GRA"
}

resource "ovh_cloud_project_containerregistry_user" "ci" {
  service_name = var.service_name
  registry_id  = ovh_cloud_project_containerregistry.images.id
  login        = "ci"
  email        = "ci@example.com"
}

# --- suite ---

after "replace" {
  login = "deploy"
}

suite {
  exempt = { "import.password" = "OVHcloud shows the password once, so an import lacks it." }
}
