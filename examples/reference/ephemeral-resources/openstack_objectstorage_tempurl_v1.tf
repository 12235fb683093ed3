ephemeral "openstack_objectstorage_tempurl_v1" "upload" {
  container = "backups"
  object    = "database.dump"
  method    = "put"
  ttl       = 900
  digest    = "sha256"
}
