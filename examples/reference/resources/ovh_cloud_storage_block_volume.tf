variable "service_name" {}

resource "ovh_cloud_storage_block_volume" "ledger" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "ledger"
  size         = 100
  volume_type  = "HIGH_SPEED_GEN2"
  encryption   = { enabled = true }
}

# --- suite ---

variable "image_id" {}

after {
  name        = "accounts"
  volume_type = "HIGH_SPEED"
}

after {
  size = 200
}

after "replace" {
  encryption  = { enabled = false }
  create_from = { image_id = var.image_id }
}

refused "can only be increased" {
  size = 50
}

suite {
  exempt = { "changes.volume_type" = "Modules pass an empty text for an argument that is not set, so the type is kept." }
}
