resource "ovh_storage_efs_share" "media" {
  service_name = "0e1f5a52-8c3d-4b7e-9a10-6d2c4f8b1e37"
  name         = "media"
  description  = "Pictures"
  protocol     = "NFS"
  size         = 100
}

# --- suite ---

after {
  description = "Pictures and films"
  size        = 200
}

after "replace" {
  mount_point_name = "media"
}
