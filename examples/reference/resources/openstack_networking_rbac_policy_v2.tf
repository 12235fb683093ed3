variable "partner_project_id" {
  type    = string
  default = "5c1f0a6e9b3d4c7f8a2e6d4b1c9f7e30"
}

resource "openstack_networking_rbac_policy_v2" "partner" {
  object_type   = "network"
  object_id     = openstack_networking_network_v2.shop.id
  action        = "access_as_shared"
  target_tenant = var.partner_project_id
}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

# --- suite ---

after {
  target_tenant = "0e7f9c1b4d6e2a8f7c4d3b9e6a0f1c50"
}

rival {
  target_tenant = "9b3d4c7f8a2e6d4b1c9f7e305c1f0a6e"
}
