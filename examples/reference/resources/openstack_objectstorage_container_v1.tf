resource "openstack_objectstorage_container_v1" "releases" {
  name           = "releases"
  container_read = ".r:*,.rlistings"
  versioning     = true

  metadata = {
    Team = "platform"
  }
}

# --- suite ---

after {
  container_read    = ".r:*"
  container_write   = "other:writer"
  container_sync_to = "http://127.0.0.1/v1/AUTH_other/copy"
  versioning        = false
  metadata          = { Team = "storage" }
}

after {
  container_read = null
  force_destroy  = true
}

after "replace" {
  storage_policy = "silver"
}

spelled {
  container_read = ".referrer:*, .rlistings"
  metadata       = { team = "platform" }
}

suite {
  exempt = {
    "drift.metadata"           = "Other tools keep theirs in the same place, so only the keys in state are read."
    "drift.container_sync_key" = "A key that the configuration does not name stays out of state."
  }
}
