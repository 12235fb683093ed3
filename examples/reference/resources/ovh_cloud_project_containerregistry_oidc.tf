variable "service_name" {}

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

# --- suite ---

after {
  oidc_name         = "Company"
  oidc_groups_claim = "groups"
  oidc_admin_group  = "platform"
  oidc_auto_onboard = true
  oidc_verify_cert  = true
}

suite {
  exempt = { "generated" = "The API never shows the client secret, which is required." }
}
