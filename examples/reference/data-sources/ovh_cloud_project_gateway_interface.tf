variable "service_name" {}

data "ovh_cloud_project_gateway_interface" "database" {
  service_name = var.service_name
  region       = "GRA11"
  id           = "9d2f6c81-4e07-4a53-b9c6-1f8a7e30d5b2"
  interface_id = "27b5e9c4-d1a8-46f0-83e7-6c0b4f92a1d3"
}

# --- suite ---

resource "ovh_cloud_project_network_private" "shop" {
  service_name = var.service_name
  name         = "shop"
  vlan_id      = 12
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

instead {
  service_name = var.service_name
  region       = "GRA11"
  id           = ovh_cloud_project_gateway.shop.id
  interface_id = ovh_cloud_project_gateway_interface.database.interface_id
}

expect {
  id = ovh_cloud_project_gateway.shop.id
  ip = "10.0.1.1"
}
