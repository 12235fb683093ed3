resource "openstack_objectstorage_container_v1" "releases" {
  name = "releases"
}

resource "openstack_objectstorage_object_v1" "latest" {
  container_name = openstack_objectstorage_container_v1.releases.name
  name           = "stable/latest.json"
  content        = jsonencode({ version = "4.2.0" })
  content_type   = "application/json"
}

# --- suite ---

after {
  content_type        = "text/plain"
  content_disposition = "attachment"
  metadata            = { Owner = "docs" }
}

after {
  content   = "4.3.0"
  metadata  = { Owner = "releases" }
  delete_at = "2099-01-01T02:00:00+02:00"
}

after "replace" {
  name = "stable/previous.json"
}

suite {
  unique = ["releases"]

  exempt = {
    "changes.content_type" = "The old SDK takes an empty text for \"not set\", which leaves the server's value."
    "drift.metadata"       = "Other tools keep theirs in the same place, so only the keys in state are read."
    "import.date"          = "It describes the last request."
    "import.trans_id"      = "It describes the last request."
  }
}
