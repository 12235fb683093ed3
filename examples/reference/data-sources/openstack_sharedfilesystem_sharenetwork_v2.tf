data "openstack_sharedfilesystem_sharenetwork_v2" "shop" {
  name = "shop"
}
