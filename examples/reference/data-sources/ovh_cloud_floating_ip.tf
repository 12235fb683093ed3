data "ovh_cloud_floating_ip" "storefront" {
  service_name = "0123456789abcdef0123456789abcdef"
  id           = "203.0.113.25"
}

output "description" {
  value = data.ovh_cloud_floating_ip.storefront.description
}
