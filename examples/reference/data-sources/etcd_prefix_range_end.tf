data "etcd_prefix_range_end" "shop" {
  key = "/shop/"
}

output "end" {
  value = data.etcd_prefix_range_end.shop.range_end # "/shop0"
}
