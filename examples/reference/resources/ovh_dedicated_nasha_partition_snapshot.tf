resource "ovh_dedicated_nasha_partition" "invoices" {
  service_name = "zpool-128894"
  name         = "invoices"
  protocol     = "NFS"
  size         = 20
}

resource "ovh_dedicated_nasha_partition_snapshot" "daily" {
  service_name   = ovh_dedicated_nasha_partition.invoices.service_name
  partition_name = ovh_dedicated_nasha_partition.invoices.name
  type           = "day-1"
}

# --- suite ---

after "replace" {
  type = "hour-6"
}
