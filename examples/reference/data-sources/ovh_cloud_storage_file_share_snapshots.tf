data "ovh_cloud_storage_file_share_snapshots" "all" {
  service_name = "0123456789abcdef0123456789abcdef"
}

output "share_id_by_id" {
  value = { for item in data.ovh_cloud_storage_file_share_snapshots.all.share_snapshots : item.id => item.share_id }
}
