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

suite {
  exempt = {
    "drift.tags"                   = "It names only what must be there. What others add shows in `all_tags`."
    "drift.external_qos_policy_id" = "The lab's Neutron does not show it to a member."
  }
}
