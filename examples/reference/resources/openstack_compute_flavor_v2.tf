resource "openstack_compute_flavor_v2" "pinned" {
  name      = "c4.pinned"
  vcpus     = 4
  ram       = 8192
  disk      = 40
  is_public = false

  extra_specs = {
    "hw:cpu_policy" = "dedicated"
  }
}

# --- suite ---

after {
  description = "Cores of its own"
  extra_specs = { "hw:cpu_policy" = "shared", "hw:numa_nodes" = "1" }
}

after {
  extra_specs = {}
}

after "replace" {
  swap      = 512
  ephemeral = 2
}

suite {
  login  = "admin"
  unique = ["c4.pinned"]
}
