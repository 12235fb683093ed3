data "openstack_identity_group_v3" "operators" {
  name = "operators"
}
