data "openstack_compute_flavor_v2" "worker" {
  vcpus = 4
  ram   = 8192
}
