variable "service_name" {}

resource "ovh_cloud_project_containerregistry" "images" {
  service_name = var.service_name
  name         = "images"
  region       = "GRA"
}

resource "ovh_cloud_project_containerregistry_iam" "images" {
  service_name = var.service_name
  registry_id  = ovh_cloud_project_containerregistry.images.id
}

# --- suite ---

after "replace" {
  delete_users = true
}
