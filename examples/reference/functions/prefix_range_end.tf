data "etcd_key_range" "shop" {
  key       = "/shop/"
  range_end = provider::etcd::prefix_range_end("/shop/")
}
