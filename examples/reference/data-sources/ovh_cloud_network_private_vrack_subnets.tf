data "ovh_cloud_network_private_vrack_subnets" "all" {
  service_name = "0123456789abcdef0123456789abcdef"
  network_id   = "5d1c07e3-0000-4000-8000-000000000003"
}

output "cidr_by_id" {
  value = { for item in data.ovh_cloud_network_private_vrack_subnets.all.subnets : item.id => item.cidr }
}
