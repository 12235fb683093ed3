data "ovh_dedicated_nasha_partition" "media" {
  service_name = "zpool-128894"
  name         = "media"
}

# --- suite ---

resource "ovh_dedicated_nasha_partition" "media" {
  service_name = "zpool-128894"
  name         = "media"
  protocol     = "NFS"
  size         = 20
}

expect {
  id       = "media"
  protocol = "NFS"
  size     = 20
}
