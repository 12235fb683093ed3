resource "openstack_fw_group_v2" "edge" {
  name                       = "edge"
  ingress_firewall_policy_id = openstack_fw_policy_v2.web.id
  ports                      = [openstack_networking_router_interface_v2.shop.port_id]
}

resource "openstack_fw_policy_v2" "web" {
  name = "web"
}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

resource "openstack_networking_subnet_v2" "shop" {
  network_id = openstack_networking_network_v2.shop.id
  cidr       = "10.20.0.0/24"
}

resource "openstack_networking_router_v2" "edge" {
  name = "edge"
}

resource "openstack_networking_router_interface_v2" "shop" {
  router_id = openstack_networking_router_v2.edge.id
  subnet_id = openstack_networking_subnet_v2.shop.id
}

# --- suite ---

data "openstack_fw_group_v2" "found" {
  group_id   = openstack_fw_group_v2.edge.id
  depends_on = [openstack_fw_group_v2.edge]

  lifecycle {
    postcondition {
      condition     = self.status == openstack_fw_group_v2.edge.status
      error_message = "It did not find what was made."
    }
  }
}

after {
  description                = "Not in use"
  ingress_firewall_policy_id = null
  egress_firewall_policy_id  = openstack_fw_policy_v2.web.id
  admin_state_up             = false
  ports                      = []
}
