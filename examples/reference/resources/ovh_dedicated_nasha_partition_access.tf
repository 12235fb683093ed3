resource "ovh_dedicated_nasha_partition" "uploads" {
  service_name = "zpool-128894"
  name         = "uploads"
  protocol     = "NFS"
  size         = 20
}

resource "ovh_dedicated_nasha_partition_access" "web" {
  service_name    = ovh_dedicated_nasha_partition.uploads.service_name
  partition_name  = ovh_dedicated_nasha_partition.uploads.name
  ip              = "203.0.113.0/28"
  acl_description = "Web servers"
}

# --- suite ---

after "replace" {
  type = "readonly"
}

suite {
  import_id = self.id
}
