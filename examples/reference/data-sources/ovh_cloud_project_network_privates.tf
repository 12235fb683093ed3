variable "service_name" {}

data "ovh_cloud_project_network_privates" "all" {
  service_name = var.service_name
}

# --- suite ---

resource "ovh_cloud_project_network_private" "shop" {
  service_name = var.service_name
  name         = "shop"
  vlan_id      = 12
  regions      = ["GRA11"]
}

expect {
  networks = [{ name = "shop", vlan_id = 12 }]
}
