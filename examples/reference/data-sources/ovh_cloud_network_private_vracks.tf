data "ovh_cloud_network_private_vracks" "all" {
  service_name = "0123456789abcdef0123456789abcdef"
}

output "vlan_id_by_id" {
  value = { for item in data.ovh_cloud_network_private_vracks.all.networks : item.id => item.vlan_id }
}
