resource "openstack_compute_flavor_v2" "pinned" {
  name      = "c4.pinned"
  vcpus     = 4
  ram       = 8192
  disk      = 40
  is_public = true

  extra_specs = {
    "hw:cpu_policy" = "dedicated"
  }
}
