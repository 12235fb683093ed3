data "openstack_blockstorage_availability_zones_v3" "usable" {}

resource "openstack_blockstorage_volume_v3" "replica" {
  for_each          = toset(data.openstack_blockstorage_availability_zones_v3.usable.names)
  availability_zone = each.key
  size              = 100
}
