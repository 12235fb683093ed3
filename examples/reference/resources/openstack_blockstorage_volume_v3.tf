resource "openstack_blockstorage_volume_v3" "database" {
  name                 = "database"
  size                 = 200
  volume_type          = "ssd"
  enable_online_resize = true

  metadata = {
    backup = "nightly"
  }
}
