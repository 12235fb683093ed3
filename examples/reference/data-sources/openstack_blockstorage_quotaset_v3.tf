data "openstack_blockstorage_quotaset_v3" "analytics" {
  project_id = "6f1c0b7e2d8a4c39b5e4a1d07c92f3ab"
}
