variable "external_network_id" {
  type = string
}

resource "openstack_networking_router_v2" "edge" {
  name                = "edge"
  external_network_id = var.external_network_id
}

# --- suite ---

after {
  name           = "border"
  admin_state_up = false
  tags           = ["production"]
}
