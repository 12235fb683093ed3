data "etcd_key" "maintenance" {
  key        = "/maintenance"
  must_exist = false
}

output "in_maintenance" {
  value = data.etcd_key.maintenance.found
}
