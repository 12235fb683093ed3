data "openstack_identity_project_v3" "shop" {
  name = "shop"
}
