resource "openstack_lb_flavor_v2" "gold" {
  name              = "gold"
  flavor_profile_id = openstack_lb_flavorprofile_v2.redundant.id
}

resource "openstack_lb_flavorprofile_v2" "redundant" {
  name          = "redundant"
  provider_name = "amphora"
  flavor_data   = jsonencode({ loadbalancer_topology = "ACTIVE_STANDBY" })
}

# --- suite ---

data "openstack_lb_flavor_v2" "found" {
  name = openstack_lb_flavor_v2.gold.name

  lifecycle {
    postcondition {
      condition     = self.id == openstack_lb_flavor_v2.gold.id
      error_message = "It did not find what was made."
    }
  }
}

data "openstack_loadbalancer_flavor_v2" "found" {
  flavor_id = openstack_lb_flavor_v2.gold.id

  lifecycle {
    postcondition {
      condition     = self.name == openstack_lb_flavor_v2.gold.name
      error_message = "It did not find what was made."
    }
  }
}

after {
  description = "Survives the loss of a host"
  enabled     = false
}

suite {
  login  = "admin"
  unique = ["gold"]
}
