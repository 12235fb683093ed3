variable "project_id" {
  type = string
}

resource "openstack_blockstorage_quotaset_v3" "analytics" {
  project_id = var.project_id
  volumes    = 40
  gigabytes  = 8000

  volume_type_quota = {
    gigabytes_multiattach = 1000
  }
}

# --- suite ---

after {
  volumes           = 50
  snapshots         = 0
  gigabytes         = -1
  volume_type_quota = { gigabytes_multiattach = 500, volumes_multiattach = 2 }
}

after {
  per_volume_gigabytes = 7
  backups              = 8
  backup_gigabytes     = 9
  groups               = 3
}

suite {
  login = "admin"

  exempt = {
    "deleted"                   = "A destroy leaves the quotas as they are, as upstream's does."
    "changes.volume_type_quota" = "A quota that is dropped from the configuration stays as it is."
    "drift.volume_type_quota"   = "Every type has quotas, so only the keys in state are read."
    "revert"                    = "The keys that were added stay, and so plan no change."
  }
}
