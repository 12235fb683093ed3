data "ovh_cloud_storage_file_share_acls" "all" {
  service_name = "0123456789abcdef0123456789abcdef"
  share_id     = "5d1c07e7-0000-4000-8000-000000000007"
}

output "access_to_by_id" {
  value = { for item in data.ovh_cloud_storage_file_share_acls.all.share_acls : item.id => item.access_to }
}
