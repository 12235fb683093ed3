variable "service_name" {}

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

# --- suite ---

after {
  ips = ["198.51.100.7/32", "192.0.2.0/24"]
}

rival {
  ips = ["203.0.113.0/24", "198.51.100.64/26"]
}
