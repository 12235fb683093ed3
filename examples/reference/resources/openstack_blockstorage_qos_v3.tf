resource "openstack_blockstorage_qos_v3" "capped" {
  name     = "capped"
  consumer = "front-end"

  specs = {
    total_iops_sec = "3000"
  }
}

# --- suite ---

after {
  consumer = "both"
  specs    = { total_iops_sec = "1500", read_bytes_sec = "1000000" }
}

after {
  specs = null
}

rival {
  specs = { total_iops_sec = "9000" }
}

refused "would take the key" {
  specs = { consumer = "both" }
}

suite {
  login  = "admin"
  unique = ["capped"]
}
