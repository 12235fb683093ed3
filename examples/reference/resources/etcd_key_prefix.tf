resource "etcd_key_prefix" "features" {
  prefix = "/shop/features/"

  keys {
    key   = "checkout"
    value = "on"
  }

  keys {
    key   = "reviews"
    value = "off"
  }
}

# --- suite ---

after {
  keys {
    key   = "checkout"
    value = "off"
  }

  keys {
    key   = "search"
    value = "on"
  }
}

after "replace" {
  prefix = "/shop/flags/"
}

after "replace" {
  prefix = "/shop/features/"
}

rival {
  keys {
    key   = "checkout"
    value = "on"
  }

  keys {
    key   = "reviews"
    value = "off"
  }

  keys {
    key   = "coupons"
    value = "trial"
  }
}
