resource "openstack_networking_network_v2" "cluster" {
  name = "cluster"
}

resource "openstack_networking_subnet_v2" "nodes" {
  network_id = openstack_networking_network_v2.cluster.id
  cidr       = "10.20.0.0/24"
}

resource "openstack_networking_secgroup_v2" "web" {
  name = "web"
}

resource "openstack_networking_port_v2" "proxy" {
  name               = "proxy"
  network_id         = openstack_networking_network_v2.cluster.id
  security_group_ids = [openstack_networking_secgroup_v2.web.id]

  fixed_ip {
    subnet_id = openstack_networking_subnet_v2.nodes.id
  }

  # The virtual IP that two proxies share.
  allowed_address_pairs {
    ip_address = "10.20.0.10"
  }
}

# --- suite ---

resource "openstack_networking_secgroup_v2" "admin" {
  name = "admin"
}

after {
  name               = "gateway"
  security_group_ids = [openstack_networking_secgroup_v2.admin.id]

  allowed_address_pairs {
    ip_address = "10.20.0.32/28"
  }

  extra_dhcp_option {
    name  = "bootfile-name"
    value = "boot"
  }
}

suite {
  exempt = {
    "drift.binding.host_id"    = "The lab's Neutron does not show it to a member."
    "drift.binding.profile"    = "The lab's Neutron does not show it to a member."
    "drift.fixed_ip"           = "It names only what must be there. What others add shows in `all_fixed_ips`."
    "drift.fixed_ip.subnet_id" = "It names only what must be there. What others add shows in `all_fixed_ips`."
    "drift.security_group_ids" = "It names only what must be there. What others add shows in `all_security_group_ids`."
    "drift.no_security_groups" = "The plan finds it, from the whole configuration. A test of its own has that."
  }
}
