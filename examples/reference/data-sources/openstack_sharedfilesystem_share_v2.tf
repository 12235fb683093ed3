data "openstack_sharedfilesystem_share_v2" "uploads" {
  name = "uploads"
}
