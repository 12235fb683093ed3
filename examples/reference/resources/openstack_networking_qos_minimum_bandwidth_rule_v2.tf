resource "openstack_networking_qos_minimum_bandwidth_rule_v2" "bronze" {
  qos_policy_id = openstack_networking_qos_policy_v2.bronze.id
  min_kbps      = 10000
}

resource "openstack_networking_qos_policy_v2" "bronze" {
  name = "bronze"
}

# --- suite ---

data "openstack_networking_qos_minimum_bandwidth_rule_v2" "found" {
  qos_policy_id = openstack_networking_qos_minimum_bandwidth_rule_v2.bronze.qos_policy_id
  depends_on    = [openstack_networking_qos_minimum_bandwidth_rule_v2.bronze]

  lifecycle {
    postcondition {
      condition     = self.id == openstack_networking_qos_minimum_bandwidth_rule_v2.bronze.id
      error_message = "It did not find what was made."
    }
  }
}

after {
  min_kbps  = 20000
  direction = "ingress"
}

rival {
  min_kbps = 10
}

suite {
  login = "admin"
}
