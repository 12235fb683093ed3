data "ovh_cloud_security_groups" "all" {
  service_name = "0123456789abcdef0123456789abcdef"
}

output "rule_by_id" {
  value = { for item in data.ovh_cloud_security_groups.all.security_groups : item.id => item.rule }
}
