data "ovh_cloud_network_private_vrack" "backend" {
  service_name = "0123456789abcdef0123456789abcdef"
  id           = "5d1c07e8-0000-4000-8000-000000000008"
}

output "vlan_id" {
  value = data.ovh_cloud_network_private_vrack.backend.vlan_id
}
