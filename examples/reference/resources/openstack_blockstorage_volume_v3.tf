resource "openstack_blockstorage_volume_v3" "database" {
  name                 = "database"
  size                 = 20
  enable_online_resize = true

  metadata = {
    backup = "nightly"
  }
}

# --- suite ---

after {
  name        = "orders"
  description = "The shop's orders"
  size        = 30
  metadata    = { backup = "hourly", team = "shop" }
}

after {
  description = null
  volume_type = "multiattach"
}

refused "cannot shrink" {
  size = 10
}

spelled {
  name = " database "
}

suite {
  exempt = {
    "revert" = "A volume cannot shrink."
  }
}
