variable "external_network_id" {
  type = string
}

resource "openstack_vpnaas_service_v2" "edge" {
  name      = "edge"
  router_id = openstack_networking_router_v2.edge.id
}

resource "openstack_networking_router_v2" "edge" {
  external_network_id = var.external_network_id
}

# --- suite ---

after {
  description    = "To the office"
  admin_state_up = false
}
