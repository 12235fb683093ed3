data "ovh_storage_efs_share_access_path" "media" {
  service_name = "0e1f5a52-8c3d-4b7e-9a10-6d2c4f8b1e37"
  share_id     = "5d0b8e13-7f4a-4c26-a9e1-3b6c2d8f0a47"
  id           = "e2a7c490-1b6d-4f35-8c0e-9d4f7a3b5162"
}

# --- suite ---

resource "ovh_storage_efs_share" "media" {
  service_name     = "0e1f5a52-8c3d-4b7e-9a10-6d2c4f8b1e37"
  name             = "media"
  protocol         = "NFS"
  size             = 100
  mount_point_name = "media"
}

data "ovh_storage_efs_share_access_paths" "all" {
  service_name = ovh_storage_efs_share.media.service_name
  share_id     = ovh_storage_efs_share.media.id
}

instead {
  share_id = ovh_storage_efs_share.media.id
  id       = one(data.ovh_storage_efs_share_access_paths.all.access_paths).id
}

expect {
  path      = "192.0.2.60:/media"
  preferred = true
}
