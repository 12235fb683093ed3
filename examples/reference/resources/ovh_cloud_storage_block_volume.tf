resource "ovh_cloud_storage_block_volume" "ledger" {
  service_name = "0123456789abcdef0123456789abcdef"
  region       = "GRA11"
  name         = "ledger"
  size         = 100
  volume_type  = "HIGH_SPEED_GEN2"
  encryption   = { enabled = true }
}
