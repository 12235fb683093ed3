data "ovh_cloud_network_private_vrack_subnet" "backend" {
  service_name = "0123456789abcdef0123456789abcdef"
  network_id   = "5d1c07e3-0000-4000-8000-000000000003"
  id           = "5d1c07e8-0000-4000-8000-000000000008"
}

output "cidr" {
  value = data.ovh_cloud_network_private_vrack_subnet.backend.cidr
}
