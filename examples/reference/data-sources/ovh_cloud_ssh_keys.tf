data "ovh_cloud_ssh_keys" "all" {
  service_name = "0123456789abcdef0123456789abcdef"
}

output "public_key_by_name" {
  value = { for item in data.ovh_cloud_ssh_keys.all.ssh_keys : item.name => item.public_key }
}
