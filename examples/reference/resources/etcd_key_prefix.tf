resource "etcd_key_prefix" "features" {
  prefix = "/shop/features/"

  dynamic "keys" {
    for_each = { checkout = "on", reviews = "off" }
    content {
      key   = keys.key
      value = keys.value
    }
  }
}
