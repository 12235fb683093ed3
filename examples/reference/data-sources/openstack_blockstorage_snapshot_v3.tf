data "openstack_blockstorage_snapshot_v3" "last_night" {
  name        = "database-nightly"
  status      = "available"
  most_recent = true
}
