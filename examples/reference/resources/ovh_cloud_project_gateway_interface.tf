variable "service_name" {}

resource "ovh_cloud_project_network_private" "shop" {
  service_name = var.service_name
  name         = "shop"
  vlan_id      = 17
  regions      = ["GRA11"]
}

resource "ovh_cloud_project_network_private_subnet_v2" "web" {
  service_name = var.service_name
  region       = "GRA11"
  network_id   = ovh_cloud_project_network_private.shop.regions_openstack_ids["GRA11"]
  name         = "web"
  cidr         = "10.0.0.0/24"
}

resource "ovh_cloud_project_network_private_subnet_v2" "database" {
  service_name = var.service_name
  region       = "GRA11"
  network_id   = ovh_cloud_project_network_private.shop.regions_openstack_ids["GRA11"]
  name         = "database"
  cidr         = "10.0.1.0/24"
}

resource "ovh_cloud_project_gateway" "shop" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "shop"
  model        = "s"
  network_id   = ovh_cloud_project_network_private.shop.regions_openstack_ids["GRA11"]
  subnet_id    = ovh_cloud_project_network_private_subnet_v2.web.id
}

resource "ovh_cloud_project_gateway_interface" "database" {
  service_name = var.service_name
  region       = "GRA11"
  id           = ovh_cloud_project_gateway.shop.id
  subnet_id    = ovh_cloud_project_network_private_subnet_v2.database.id
}

# --- suite ---

resource "ovh_cloud_project_network_private_subnet_v2" "cache" {
  service_name = var.service_name
  region       = "GRA11"
  network_id   = ovh_cloud_project_network_private.shop.regions_openstack_ids["GRA11"]
  name         = "cache"
  cidr         = "10.0.2.0/24"
}

after "replace" {
  subnet_id = ovh_cloud_project_network_private_subnet_v2.cache.id
}
