resource "openstack_objectstorage_container_v1" "releases" {
  name           = "releases"
  container_read = ".r:*,.rlistings"
  versioning     = true

  metadata = {
    Team = "platform"
  }
}
