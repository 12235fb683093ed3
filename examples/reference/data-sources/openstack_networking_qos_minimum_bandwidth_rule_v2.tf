data "openstack_networking_qos_policy_v2" "bronze" {
  name = "bronze"
}

data "openstack_networking_qos_minimum_bandwidth_rule_v2" "bronze" {
  qos_policy_id = data.openstack_networking_qos_policy_v2.bronze.id
}
