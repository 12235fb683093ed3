variable "service_name" {}

data "ovh_cloud_project_kube_nodepool" "web" {
  service_name = var.service_name
  kube_id      = "d1f84a27-0b6c-4e39-95a2-3c7e8f5b1d60"
  name         = "web"
}

# --- suite ---

resource "ovh_cloud_project_kube" "shop" {
  service_name = var.service_name
  name         = "shop"
  region       = "GRA11"
}

resource "ovh_cloud_project_kube_nodepool" "web" {
  service_name  = var.service_name
  kube_id       = ovh_cloud_project_kube.shop.id
  name          = "web"
  flavor_name   = "b3-8"
  desired_nodes = 1
}

resource "ovh_cloud_project_kube_nodepool" "jobs" {
  service_name  = var.service_name
  kube_id       = ovh_cloud_project_kube.shop.id
  name          = "jobs"
  flavor_name   = "b3-16"
  desired_nodes = 2
}

instead {
  kube_id = ovh_cloud_project_kube.shop.id
}

expect {
  id            = ovh_cloud_project_kube_nodepool.web.id
  flavor_name   = "b3-8"
  desired_nodes = 1
}
