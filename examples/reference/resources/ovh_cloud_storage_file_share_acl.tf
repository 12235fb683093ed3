resource "ovh_cloud_storage_file_share_acl" "readers" {
  service_name = "0123456789abcdef0123456789abcdef"
  share_id     = "5d1c07e7-0000-4000-8000-000000000007"
  access_to    = "10.20.0.0/24"
  access_level = "READ_ONLY"
}
