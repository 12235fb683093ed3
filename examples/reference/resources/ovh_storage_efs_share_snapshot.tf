resource "ovh_storage_efs_share" "invoices" {
  service_name = "0e1f5a52-8c3d-4b7e-9a10-6d2c4f8b1e37"
  name         = "invoices"
  protocol     = "NFS"
  size         = 100
}

resource "ovh_storage_efs_share_snapshot" "audit" {
  service_name = ovh_storage_efs_share.invoices.service_name
  share_id     = ovh_storage_efs_share.invoices.id
  name         = "audit"
  description  = "Before the audit"
}

# --- suite ---

after {
  name        = "audited"
  description = "As it was audited"
}

after {
  description = ""
}
