resource "openstack_lb_flavorprofile_v2" "redundant" {
  name          = "redundant"
  provider_name = "amphora"
  flavor_data   = jsonencode({ loadbalancer_topology = "ACTIVE_STANDBY" })
}

# --- suite ---

data "openstack_lb_flavorprofile_v2" "found" {
  flavorprofile_id = openstack_lb_flavorprofile_v2.redundant.id

  lifecycle {
    postcondition {
      condition     = self.provider_name == "amphora"
      error_message = "It did not find what was made."
    }
  }
}

after {
  name        = "single"
  flavor_data = jsonencode({ loadbalancer_topology = "SINGLE" })
}

spelled {
  flavor_data = "{ \"loadbalancer_topology\" : \"ACTIVE_STANDBY\" }"
}

suite {
  login = "admin"
}
