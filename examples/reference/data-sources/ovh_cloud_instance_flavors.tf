data "ovh_cloud_instance_flavors" "all" {
  service_name = "0123456789abcdef0123456789abcdef"
  region       = "GRA11"
}

output "id_by_name" {
  value = { for item in data.ovh_cloud_instance_flavors.all.flavors : item.name => item.id }
}
