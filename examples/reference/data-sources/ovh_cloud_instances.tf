data "ovh_cloud_instances" "all" {
  service_name = "0123456789abcdef0123456789abcdef"
}

output "power_state_by_id" {
  value = { for item in data.ovh_cloud_instances.all.instances : item.id => item.power_state }
}
