data "ovh_cloud_storage_block_volumes" "all" {
  service_name = "0123456789abcdef0123456789abcdef"
  region       = "GRA11"
}

output "size_by_id" {
  value = { for item in data.ovh_cloud_storage_block_volumes.all.volumes : item.id => item.size }
}
