data "ovh_cloud_storage_file_share_acl" "readers" {
  service_name = "0123456789abcdef0123456789abcdef"
  share_id     = "5d1c07e7-0000-4000-8000-000000000007"
  id           = "5d1c07e8-0000-4000-8000-000000000008"
}

output "access_to" {
  value = data.ovh_cloud_storage_file_share_acl.readers.access_to
}
