variable "service_name" {}

resource "ovh_cloud_project_network_private" "shop" {
  service_name = var.service_name
  name         = "shop"
  vlan_id      = 16
  regions      = ["GRA11"]
}

resource "ovh_cloud_project_network_private_subnet_v2" "web" {
  service_name = var.service_name
  region       = "GRA11"
  network_id   = ovh_cloud_project_network_private.shop.regions_openstack_ids["GRA11"]
  name         = "web"
  cidr         = "10.0.0.0/24"
}

resource "ovh_cloud_project_gateway" "shop" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "shop"
  model        = "s"
  network_id   = ovh_cloud_project_network_private.shop.regions_openstack_ids["GRA11"]
  subnet_id    = ovh_cloud_project_network_private_subnet_v2.web.id
}

# --- suite ---

after {
  name  = "store"
  model = "m"
}
