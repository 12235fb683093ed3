resource "ovh_dedicated_nasha_partition" "media" {
  service_name = "zpool-128894"
  name         = "media"
  protocol     = "NFS"
  size         = 20
}

# --- suite ---

after {
  size        = 40
  description = "Pictures of the products"
}

after "replace" {
  protocol = "NFS_CIFS"
}
