resource "openstack_compute_servergroup_v2" "workers" {
  name     = "workers"
  policies = ["anti-affinity"]

  rules {
    max_server_per_host = 2
  }
}

# --- suite ---

after "replace" {
  rules {
    max_server_per_host = 3
  }
}

after "replace" {
  policies = ["soft-anti-affinity"]

  rules {
    max_server_per_host = 0
  }
}
