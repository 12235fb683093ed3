data "ovh_cloud_instance_images" "all" {
  service_name = "0123456789abcdef0123456789abcdef"
  region       = "GRA11"
}

output "name_by_id" {
  value = { for item in data.ovh_cloud_instance_images.all.images : item.id => item.name }
}
