resource "openstack_networking_qos_dscp_marking_rule_v2" "bronze" {
  qos_policy_id = openstack_networking_qos_policy_v2.bronze.id
  dscp_mark     = 0
}

resource "openstack_networking_qos_policy_v2" "bronze" {
  name = "bronze"
}

# --- suite ---

data "openstack_networking_qos_dscp_marking_rule_v2" "found" {
  qos_policy_id = openstack_networking_qos_dscp_marking_rule_v2.bronze.qos_policy_id
  depends_on    = [openstack_networking_qos_dscp_marking_rule_v2.bronze]

  lifecycle {
    postcondition {
      condition     = self.id == openstack_networking_qos_dscp_marking_rule_v2.bronze.id
      error_message = "It did not find what was made."
    }
  }
}

after {
  dscp_mark = 26
}

rival {
  dscp_mark = 10
}

suite {
  login = "admin"
}
