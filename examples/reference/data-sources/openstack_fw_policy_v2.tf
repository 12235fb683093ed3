data "openstack_fw_policy_v2" "web" {
  name = "web"
}
