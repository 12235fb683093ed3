data "openstack_compute_servergroup_v2" "workers" {
  name = "workers"
}
