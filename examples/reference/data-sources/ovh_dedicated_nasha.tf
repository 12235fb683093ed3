data "ovh_dedicated_nasha" "shop" {
  service_name = "zpool-128894"
}

# --- suite ---

resource "ovh_dedicated_nasha_partition" "media" {
  service_name = "zpool-128894"
  name         = "media"
  protocol     = "NFS"
  size         = 20
}

expect {
  custom_name     = "shop"
  partitions_list = ["media"]
  urn             = "urn:v1:eu:resource:nasHA:zpool-128894"
  zpool_size      = 3000
}
