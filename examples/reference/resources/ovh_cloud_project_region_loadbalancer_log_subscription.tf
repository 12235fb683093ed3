variable "service_name" {}

resource "ovh_cloud_project_network_private" "shop" {
  service_name = var.service_name
  name         = "shop"
  vlan_id      = 19
  regions      = ["GRA11"]
}

resource "ovh_cloud_project_network_private_subnet_v2" "web" {
  service_name = var.service_name
  region       = "GRA11"
  network_id   = ovh_cloud_project_network_private.shop.regions_openstack_ids["GRA11"]
  name         = "web"
  cidr         = "10.0.0.0/24"
}

resource "ovh_cloud_project_loadbalancer" "shop" {
  service_name = var.service_name
  region_name  = "GRA11"
  name         = "shop"
  flavor_id    = "846f3045-7eb8-106a-a406-23c0e217dc0c"

  network = {
    private = {
      network = {
        id        = ovh_cloud_project_network_private.shop.regions_openstack_ids["GRA11"]
        subnet_id = ovh_cloud_project_network_private_subnet_v2.web.id
      }
    }
  }
}

resource "ovh_cloud_project_region_loadbalancer_log_subscription" "shop" {
  service_name    = var.service_name
  region_name     = "GRA11"
  loadbalancer_id = ovh_cloud_project_loadbalancer.shop.id
  kind            = "haproxy"
  stream_id       = "3f0c9a52-7d41-4b8e-a6c3-5e2d1b9f7a04"
}

# --- suite ---

after "replace" {
  stream_id = "8b6e2d17-90ac-4f35-b1d8-c47a3e5f6092"
}

suite {
  exempt = {
    "import.operation_id" = "Only the reply to the create names the operation."
  }
}
