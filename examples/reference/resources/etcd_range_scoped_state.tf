# The database cluster writes these keys itself. They go when this resource does.
resource "etcd_range_scoped_state" "database" {
  key               = "/service/orders/"
  range_end         = "/service/orders0"
  clear_on_creation = false
}

# --- suite ---

after {
  clear_on_creation = true
}

after "replace" {
  range_end = "/service/orders1"
}

suite {
  exempt = {
    deleted = "It stands for no object in etcd."
    rival   = "An update writes nothing."
  }
}
