resource "openstack_networking_network_v2" "cluster" {
  name = "cluster"
}

resource "openstack_networking_subnet_v2" "nodes" {
  network_id      = openstack_networking_network_v2.cluster.id
  cidr            = "10.20.0.0/24"
  dns_nameservers = ["192.0.2.53"]

  allocation_pool {
    start = "10.20.0.100"
    end   = "10.20.0.200"
  }
}

# --- suite ---

after {
  name            = "nodes"
  enable_dhcp     = false
  dns_nameservers = ["192.0.2.54", "192.0.2.53"]

  allocation_pool {
    start = "10.20.0.100"
    end   = "10.20.0.150"
  }
}

after {
  no_gateway = true
}

after "replace" {
  cidr = "10.20.0.0/23"
}

suite {
  exempt = {
    "drift.segment_id" = "The lab's Neutron does not show it to a member."
  }
}
