resource "ovh_storage_efs_share" "uploads" {
  service_name = "0e1f5a52-8c3d-4b7e-9a10-6d2c4f8b1e37"
  name         = "uploads"
  protocol     = "NFS"
  size         = 100
}

resource "ovh_storage_efs_share_acl" "web" {
  service_name = ovh_storage_efs_share.uploads.service_name
  share_id     = ovh_storage_efs_share.uploads.id
  access_to    = "10.0.0.0/24"
  access_level = "rw"
}

# --- suite ---

after "replace" {
  access_level = "ro"
}
