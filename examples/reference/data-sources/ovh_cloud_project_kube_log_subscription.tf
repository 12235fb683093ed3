variable "service_name" {}

data "ovh_cloud_project_kube_log_subscription" "audit" {
  service_name    = var.service_name
  kube_id         = "d1f84a27-0b6c-4e39-95a2-3c7e8f5b1d60"
  subscription_id = "60b9e3d2-8f47-4a1c-bd05-7e2a9c4f6381"
}

# --- suite ---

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

instead {
  kube_id         = ovh_cloud_project_kube.shop.id
  subscription_id = ovh_cloud_project_kube_log_subscription.audit.id
}

expect {
  kind     = "audit"
  resource = [{ name = ovh_cloud_project_kube.shop.id }]
}
