variable "service_name" {}

data "ovh_cloud_project_kube_iprestrictions" "shop" {
  service_name = var.service_name
  kube_id      = "d1f84a27-0b6c-4e39-95a2-3c7e8f5b1d60"
}

# --- suite ---

resource "ovh_cloud_project_kube" "shop" {
  service_name = var.service_name
  name         = "shop"
  region       = "GRA11"
}

resource "ovh_cloud_project_kube_iprestrictions" "office" {
  service_name = var.service_name
  kube_id      = ovh_cloud_project_kube.shop.id
  ips          = ["203.0.113.0/24"]
}

instead {
  kube_id = ovh_cloud_project_kube.shop.id
}

expect {
  ips = ["203.0.113.0/24"]
}
