variable "service_name" {}

resource "ovh_cloud_project_kube" "shop" {
  service_name = var.service_name
  name         = "shop"
  region       = "GRA11"
}

resource "ovh_cloud_project_kube_log_subscription" "audit" {
  service_name = var.service_name
  kube_id      = ovh_cloud_project_kube.shop.id
  kind         = "audit"
  stream_id    = "3f6a1d8c-72b0-4e95-a4c3-d09e5b7f2a61"
}

# --- suite ---

after "replace" {
  stream_id = "a7d40b5e-19c3-4f82-b6e0-2c8f7a3d9e15"
}
