data "ovh_cloud_storage_file_share_networks" "all" {
  service_name = "0123456789abcdef0123456789abcdef"
  region       = "GRA11"
}

output "subnet_id_by_id" {
  value = { for item in data.ovh_cloud_storage_file_share_networks.all.share_networks : item.id => item.subnet_id }
}
