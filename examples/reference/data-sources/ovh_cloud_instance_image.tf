data "ovh_cloud_instance_image" "debian" {
  service_name = "0123456789abcdef0123456789abcdef"
  id           = "5d1c07e8-0000-4000-8000-000000000008"
}

output "min_disk" {
  value = data.ovh_cloud_instance_image.debian.min_disk
}
