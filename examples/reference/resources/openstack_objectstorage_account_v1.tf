variable "temp_url_key" {
  type      = string
  sensitive = true
}

resource "openstack_objectstorage_account_v1" "this" {
  metadata = {
    Temp-URL-Key = var.temp_url_key
  }
}

# --- suite ---

after {
  metadata = { Team = "storage", Temp-URL-Key = "another-key" }
}

rival {
  metadata = { Temp-URL-Key = "their-key" }
}

suite {
  exempt = {
    "drift.metadata"  = "Other tools keep theirs in the same place, so only the keys in state are read."
    "import.metadata" = "An import leaves out the keys for temporary URLs, which its plan would print."
  }
}
