data "openstack_networking_qos_policy_v2" "bronze" {
  name = "bronze"
}
