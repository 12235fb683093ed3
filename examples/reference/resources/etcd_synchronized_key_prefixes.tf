resource "etcd_synchronized_key_prefixes" "promote" {
  source_prefix      = "/shop/staging/"
  destination_prefix = "/shop/production/"
  recurrence         = "onchange"
}
