variable "service_name" {}

data "ovh_cloud_project_containerregistry_ip_restrictions_management" "images" {
  service_name = var.service_name
  registry_id  = "7c3e9b40-5a1f-4d28-8e67-b2f0d4a6c913"
}

# --- suite ---

resource "ovh_cloud_project_containerregistry" "images" {
  service_name = var.service_name
  name         = "images"
  region       = "GRA"
}

resource "ovh_cloud_project_containerregistry_ip_restrictions_management" "office" {
  service_name = var.service_name
  registry_id  = ovh_cloud_project_containerregistry.images.id

  ip_restrictions = [{ ip_block = "203.0.113.0/24", description = "Office" }]
}

instead {
  registry_id = ovh_cloud_project_containerregistry.images.id
}

expect {
  ip_restrictions = [{ ip_block = "203.0.113.0/24", description = "Office" }]
}
