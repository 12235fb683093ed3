data "ovh_cloud_instance_groups" "all" {
  service_name = "0123456789abcdef0123456789abcdef"
}

output "policy_by_id" {
  value = { for item in data.ovh_cloud_instance_groups.all.instance_groups : item.id => item.policy }
}
