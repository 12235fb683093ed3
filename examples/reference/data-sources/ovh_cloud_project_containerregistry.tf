variable "service_name" {}

data "ovh_cloud_project_containerregistry" "images" {
  service_name = var.service_name
  registry_id  = "7c3e9b40-5a1f-4d28-8e67-b2f0d4a6c913"
}

# --- suite ---

resource "ovh_cloud_project_containerregistry" "images" {
  service_name = var.service_name
  name         = "images"
  region       = "GRA"
}

instead {
  registry_id = ovh_cloud_project_containerregistry.images.id
}

expect {
  name = "images"
  url  = ovh_cloud_project_containerregistry.images.url
}
