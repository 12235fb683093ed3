resource "etcd_role" "shop" {
  name = "shop"

  # Every key under /shop/.
  permissions {
    permission = "readwrite"
    key        = "/shop/"
    range_end  = "/shop0"
  }

  # One key.
  permissions {
    permission = "read"
    key        = "/maintenance"
  }
}
