data "openstack_compute_aggregate_v2" "fast" {
  name = "fast-disks"
}
