data "ovh_cloud_floating_ips" "all" {
  service_name = "0123456789abcdef0123456789abcdef"
}

output "description_by_id" {
  value = { for item in data.ovh_cloud_floating_ips.all.floating_ips : item.id => item.description }
}
