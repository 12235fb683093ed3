variable "temp_url_key" {
  type      = string
  sensitive = true
}

resource "openstack_objectstorage_tempurl_v1" "report" {
  container  = "reports"
  object     = "2026/q3.pdf"
  ttl        = 604800
  key        = var.temp_url_key
  digest     = "sha256"
  regenerate = true
}

# --- suite ---

after "replace" {
  method = "put"
}

suite {
  exempt = {
    "deleted" = "It exists only in state."
  }
}
