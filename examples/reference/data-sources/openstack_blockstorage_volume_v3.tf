data "openstack_blockstorage_volume_v3" "golden" {
  metadata = { role = "golden" }
  bootable = true
}
