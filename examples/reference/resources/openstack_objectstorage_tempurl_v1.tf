resource "openstack_objectstorage_tempurl_v1" "report" {
  container  = "reports"
  object     = "2026/q3.pdf"
  ttl        = 7 * 24 * 3600
  digest     = "sha256"
  regenerate = true
}
