variable "service_name" {}

resource "ovh_cloud_network_private_vrack" "backend" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "backend"
  vlan_id      = 20
}

# --- suite ---

after {
  name = "private"
}

after "replace" {
  description = "Untagged"
  vlan_id     = 0
}
