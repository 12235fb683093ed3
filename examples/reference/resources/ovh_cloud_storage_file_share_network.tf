resource "ovh_cloud_storage_file_share_network" "backend" {
  service_name = "0123456789abcdef0123456789abcdef"
  region       = "GRA11"
  name         = "backend"
  network_id   = "5d1c07e3-0000-4000-8000-000000000003"
  subnet_id    = "5d1c07e4-0000-4000-8000-000000000004"
}
