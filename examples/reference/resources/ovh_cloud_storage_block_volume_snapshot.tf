resource "ovh_cloud_storage_block_volume_snapshot" "before_upgrade" {
  service_name = "0123456789abcdef0123456789abcdef"
  region       = "GRA11"
  volume_id    = "5d1c07e5-0000-4000-8000-000000000005"
  name         = "before-upgrade"
}
