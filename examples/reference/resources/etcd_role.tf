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
  }

  permissions {
    permission = "read"
    key        = "/audit"
  }
}

spelled {
  permissions {
    permission = "readwrite"
    key        = "/shop/"
    range_end  = "/shop0"
  }

  permissions {
    permission = "read"
    key        = "/maintenance"
    range_end  = "/maintenance"
  }
}
