resource "etcd_role" "shop" {
  name = "shop"

  # Every key under /shop/.
  permissions {
    permission = "readwrite"
    key        = "/shop/"
    range_end  = "/shop0"
  }

  # One key. Leaving out range_end means the same.
  permissions {
    permission = "read"
    key        = "/maintenance"
    range_end  = "/maintenance\u0000"
  }
}

# --- suite ---

after {
  permissions {
    permission = "read"
    key        = "/shop/"
    range_end  = "/shop0"
  }

  permissions {
    permission = "write"
    key        = "/orders/"
    range_end  = "/orders0"
  }
}

after {
  permissions = null
}

after "replace" {
  name = "store"

  permissions {
    key = "/opening-hours"
  }
}

rival {
  permissions {
    permission = "readwrite"
    key        = "/shop/"
    range_end  = "/shop0"
  }

  permissions {
    permission = "read"
    key        = "/maintenance"
    range_end  = "/maintenance\u0000"
  }

  permissions {
    permission = "read"
    key        = "/audit"
  }
}
