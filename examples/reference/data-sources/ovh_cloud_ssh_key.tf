data "ovh_cloud_ssh_key" "operator" {
  service_name = "0123456789abcdef0123456789abcdef"
  name         = "operator"
}

output "public_key" {
  value = data.ovh_cloud_ssh_key.operator.public_key
}
