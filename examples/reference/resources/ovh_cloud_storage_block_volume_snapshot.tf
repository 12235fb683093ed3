variable "service_name" {}

resource "ovh_cloud_storage_block_volume" "ledger" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "ledger"
  size         = 100
}

resource "ovh_cloud_storage_block_volume_snapshot" "before_upgrade" {
  service_name = var.service_name
  region       = "GRA11"
  volume_id    = ovh_cloud_storage_block_volume.ledger.id
  name         = "before-upgrade"
}

# --- suite ---

after {
  name        = "audited"
  description = "Keep for ten years"
}
