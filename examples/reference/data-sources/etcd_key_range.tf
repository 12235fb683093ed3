data "etcd_key_range" "workers" {
  key       = "/workers/"
  range_end = "/workers0"
}

output "worker_addresses" {
  value = data.etcd_key_range.workers.results[*].value
}
