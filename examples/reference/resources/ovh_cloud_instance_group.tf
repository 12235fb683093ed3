resource "ovh_cloud_instance_group" "apart" {
  service_name = "0123456789abcdef0123456789abcdef"
  region       = "GRA11"
  name         = "apart"
  policy       = "ANTI_AFFINITY"
}
