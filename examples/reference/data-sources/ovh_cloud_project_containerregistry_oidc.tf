variable "service_name" {}

data "ovh_cloud_project_containerregistry_oidc" "images" {
  service_name = var.service_name
  registry_id  = "7c3e9b40-5a1f-4d28-8e67-b2f0d4a6c913"
}

# --- suite ---

variable "client_secret" {
  type      = string
  sensitive = true
}

resource "ovh_cloud_project_containerregistry" "images" {
  service_name = var.service_name
  name         = "images"
  region       = "GRA"
}

resource "ovh_cloud_project_containerregistry_oidc" "staff" {
  service_name = var.service_name
  registry_id  = ovh_cloud_project_containerregistry.images.id

  oidc_name          = "Staff"
  oidc_endpoint      = "https://login.example.com"
  oidc_client_id     = "harbor"
  oidc_client_secret = var.client_secret
  oidc_scope         = "openid,profile"
}

instead {
  registry_id = ovh_cloud_project_containerregistry.images.id
}

expect {
  oidc_name      = "Staff"
  oidc_client_id = "harbor"
}
