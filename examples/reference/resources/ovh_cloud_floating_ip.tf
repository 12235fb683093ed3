resource "ovh_cloud_floating_ip" "storefront" {
  service_name = "0123456789abcdef0123456789abcdef"
  region       = "GRA11"
  description  = "Named in DNS; keep it when the instance is replaced"
}
