# Arguments that policy keeps for administrators.

resource "openstack_networking_network_v2" "outside" {
  name     = local.later ? "${local.name}-renamed" : local.name
  external = true
  segments {
    network_type     = "vlan"
    physical_network = "physnet1"
  }
}

resource "openstack_networking_subnet_v2" "full" {
  network_id  = openstack_networking_network_v2.outside.id
  cidr        = "10.3.0.0/24"
  enable_dhcp = false
  allocation_pool {
    start = "10.3.0.2"
    end   = "10.3.0.2"
  }
}

resource "openstack_networking_subnet_v2" "roomy" {
  network_id  = openstack_networking_network_v2.outside.id
  cidr        = "10.3.1.0/24"
  enable_dhcp = false
  # Neutron picks at random, and must not pick the addresses that are asked for by name.
  allocation_pool {
    start = "10.3.1.100"
    end   = "10.3.1.200"
  }
}

resource "openstack_networking_router_v2" "pinned" {
  external_network_id = openstack_networking_network_v2.outside.id
  enable_snat         = false
  admin_state_up      = false
  external_fixed_ip {
    subnet_id  = openstack_networking_subnet_v2.roomy.id
    ip_address = local.later ? "10.3.1.8" : "10.3.1.7"
  }
}

resource "openstack_networking_floatingip_v2" "first" {
  pool      = openstack_networking_network_v2.outside.name
  subnet_id = openstack_networking_subnet_v2.full.id
}

resource "openstack_networking_floatingip_v2" "second" {
  pool       = openstack_networking_network_v2.outside.id
  subnet_ids = [openstack_networking_floatingip_v2.first.subnet_id, openstack_networking_router_v2.pinned.external_fixed_ip[0].subnet_id]
}

resource "openstack_networking_router_v2" "fallback" {
  external_network_id = openstack_networking_network_v2.outside.id
  external_subnet_ids = openstack_networking_floatingip_v2.second.subnet_ids
  vendor_options {
    set_router_gateway_after_create = true
  }
}

resource "openstack_networking_network_v2" "inside" {
  value_specs = { port_security_enabled = "false" }
  segments {
    network_type     = "vlan"
    physical_network = "physnet1"
  }
  segments {
    network_type = "vxlan"
  }
}

resource "openstack_networking_subnet_v2" "inside" {
  network_id = openstack_networking_network_v2.inside.id
  cidr       = "10.3.2.0/24"
  no_gateway = !local.later
  allocation_pool {
    start = "10.3.2.10"
    end   = "10.3.2.20"
  }
}

resource "openstack_networking_port_v2" "bound" {
  network_id         = openstack_networking_subnet_v2.inside.network_id
  mac_address        = "FA:16:3E:00:00:AA"
  no_security_groups = true
  no_fixed_ip        = true
  binding {
    host_id = local.later ? "host-b" : "host-a"
    profile = local.later ? null : "{ \"b\": 1, \"a\": [true] }"
  }
}

resource "openstack_networking_port_v2" "hop" {
  network_id = openstack_networking_subnet_v2.inside.network_id
}

resource "openstack_networking_router_interface_v2" "by_port" {
  router_id = openstack_networking_router_v2.pinned.id
  port_id   = openstack_networking_port_v2.hop.id
}
