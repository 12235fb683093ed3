data "ovh_cloud_storage_block_volume" "ledger" {
  service_name = "0123456789abcdef0123456789abcdef"
  id           = "5d1c07e8-0000-4000-8000-000000000008"
}

output "size" {
  value = data.ovh_cloud_storage_block_volume.ledger.size
}
