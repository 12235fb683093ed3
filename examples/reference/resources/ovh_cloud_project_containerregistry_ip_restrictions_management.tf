variable "service_name" {}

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

# --- suite ---

after {
  ip_restrictions = [{ ip_block = "198.51.100.7/32", description = "CI" }]
}

rival {
  ip_restrictions = [{ ip_block = "192.0.2.0/24", description = "Branch" }]
}

refused "in CIDR notation" {
  ip_restrictions = [{ ip_block = "203.0.113.7" }]
}
