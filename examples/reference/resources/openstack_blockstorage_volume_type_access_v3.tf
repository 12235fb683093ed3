resource "openstack_blockstorage_volume_type_v3" "nvme" {
  name      = "nvme"
  is_public = false
}

resource "openstack_blockstorage_volume_type_access_v3" "analytics" {
  volume_type_id = openstack_blockstorage_volume_type_v3.nvme.id
  project_id     = "6f1c0b7e2d8a4c39b5e4a1d07c92f3ab"
}
