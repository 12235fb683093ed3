resource "openstack_blockstorage_qos_v3" "capped" {
  name     = "capped"
  consumer = "front-end"

  specs = {
    total_iops_sec = "3000"
  }
}
