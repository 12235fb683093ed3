data "openstack_identity_user_v3" "deploy" {
  name = "deploy"
}
