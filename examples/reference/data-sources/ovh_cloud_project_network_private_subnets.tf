variable "service_name" {}

data "ovh_cloud_project_network_private_subnets" "shop" {
  service_name = var.service_name
  network_id   = "pn-10042_12"
}

# --- suite ---

resource "ovh_cloud_project_network_private" "shop" {
  service_name = var.service_name
  name         = "shop"
  vlan_id      = 12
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

instead {
  service_name = var.service_name
  network_id   = ovh_cloud_project_network_private.shop.id
}

expect {
  subnets = [{ cidr = "10.0.0.0/24", dhcp_enabled = true, ip_pools = [{ start = "10.0.0.10" }] }]
}
