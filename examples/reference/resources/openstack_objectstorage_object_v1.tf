resource "openstack_objectstorage_object_v1" "latest" {
  container_name = "releases"
  name           = "stable/latest.json"
  content        = jsonencode({ version = "4.2.0" })
  content_type   = "application/json"
}
