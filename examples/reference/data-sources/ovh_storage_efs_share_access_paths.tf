resource "ovh_storage_efs_share" "media" {
  service_name     = "0e1f5a52-8c3d-4b7e-9a10-6d2c4f8b1e37"
  name             = "media"
  protocol         = "NFS"
  size             = 100
  mount_point_name = "media"
}

data "ovh_storage_efs_share_access_paths" "media" {
  service_name = ovh_storage_efs_share.media.service_name
  share_id     = ovh_storage_efs_share.media.id
}

# --- suite ---

expect {
  access_paths = [{ path = "192.0.2.60:/media", preferred = true }]
}
