data "openstack_fw_rule_v2" "https" {
  name = "https"
}
