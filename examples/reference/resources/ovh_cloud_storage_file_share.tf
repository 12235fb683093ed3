resource "ovh_cloud_storage_file_share" "uploads" {
  service_name     = "0123456789abcdef0123456789abcdef"
  region           = "GRA11"
  name             = "uploads"
  size             = 150
  protocol         = "NFS"
  share_type       = "STANDARD_1AZ"
  share_network_id = "5d1c07e6-0000-4000-8000-000000000006"
}
