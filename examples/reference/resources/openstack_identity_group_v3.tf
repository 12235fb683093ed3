resource "openstack_identity_group_v3" "operators" {
  name        = "operators"
  description = "On call for the shop"
}
