data "ovh_cloud_gateways" "all" {
  service_name = "0123456789abcdef0123456789abcdef"
}

output "external_gateway_by_id" {
  value = { for item in data.ovh_cloud_gateways.all.gateways : item.id => item.external_gateway }
}
