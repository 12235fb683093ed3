variable "service_name" {}

resource "ovh_cloud_project_region_network" "shop" {
  service_name = var.service_name
  region_name  = "GRA11"
  name         = "shop"
  vlan_id      = 20

  subnet = {
    cidr              = "10.0.0.0/24"
    ip_version        = 4
    enable_dhcp       = true
    enable_gateway_ip = true
    dns_name_servers  = ["192.0.2.53"]
  }
}

# --- suite ---

after "replace" {
  name = "store"
}
