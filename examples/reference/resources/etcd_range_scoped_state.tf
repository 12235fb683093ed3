# The database cluster writes these keys itself. They go when this resource does.
resource "etcd_range_scoped_state" "database" {
  key               = "/service/orders/"
  range_end         = "/service/orders0"
  clear_on_creation = false
}
