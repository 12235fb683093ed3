variable "service_name" {}

resource "ovh_cloud_project_network_private" "shop" {
  service_name = var.service_name
  name         = "shop"
  vlan_id      = 14
  regions      = ["GRA11"]
}

resource "ovh_cloud_project_network_private_subnet" "web" {
  service_name = var.service_name
  network_id   = ovh_cloud_project_network_private.shop.id
  region       = "GRA11"
  network      = "10.0.0.0/24"
  start        = "10.0.0.10"
  end          = "10.0.0.200"
  dhcp         = true
}

# --- suite ---

after "replace" {
  no_gateway = true
}
