resource "openstack_networking_qos_bandwidth_limit_rule_v2" "bronze" {
  qos_policy_id  = openstack_networking_qos_policy_v2.bronze.id
  max_kbps       = 100000
  max_burst_kbps = 80000
}

resource "openstack_networking_qos_policy_v2" "bronze" {
  name = "bronze"
}

# --- suite ---

data "openstack_networking_qos_bandwidth_limit_rule_v2" "found" {
  qos_policy_id = openstack_networking_qos_bandwidth_limit_rule_v2.bronze.qos_policy_id
  depends_on    = [openstack_networking_qos_bandwidth_limit_rule_v2.bronze]

  lifecycle {
    postcondition {
      condition     = self.id == openstack_networking_qos_bandwidth_limit_rule_v2.bronze.id
      error_message = "It did not find what was made."
    }
  }
}

after {
  max_kbps       = 50000
  max_burst_kbps = null
  direction      = "ingress"
}

rival {
  max_kbps = 10
}

suite {
  login = "admin"
}
