resource "openstack_blockstorage_volume_type_v3" "standard" {
  name = "standard"
}

resource "openstack_blockstorage_qos_v3" "capped" {
  name  = "capped"
  specs = { total_iops_sec = "3000" }
}

resource "openstack_blockstorage_qos_association_v3" "standard" {
  qos_id         = openstack_blockstorage_qos_v3.capped.id
  volume_type_id = openstack_blockstorage_volume_type_v3.standard.id
}

# --- suite ---

suite {
  login  = "admin"
  unique = ["standard", "capped"]
}
