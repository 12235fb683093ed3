data "openstack_networking_network_v2" "found" {
  matching_subnet_cidr = openstack_networking_subnet_v2.v4.cidr
  tenant_id            = openstack_networking_network_v2.main.tenant_id
  transparent_vlan     = false
  tags                 = ["a"]
}

data "openstack_networking_subnet_v2" "found" {
  network_id   = openstack_networking_network_v2.main.id
  ip_version   = 4
  dhcp_enabled = false
}

data "openstack_networking_subnet_ids_v2" "found" {
  network_id     = openstack_networking_network_v2.main.id
  sort_key       = "ip_version"
  sort_direction = "DESC"
}

data "openstack_networking_subnet_ids_v2" "named" {
  network_id = openstack_networking_network_v2.main.id
  name_regex = "^v"
}

data "openstack_networking_port_v2" "found" {
  network_id = openstack_networking_network_v2.main.id
  fixed_ip   = "10.1.0.10"
}

data "openstack_networking_port_ids_v2" "found" {
  security_group_ids = [openstack_networking_secgroup_v2.extra.id]
}

data "openstack_networking_router_v2" "found" {
  name        = "renamed"
  enable_snat = true
}

data "openstack_networking_secgroup_v2" "found" {
  tags     = ["a"]
  stateful = true
}

data "openstack_networking_floatingip_v2" "found" {
  address = openstack_networking_floatingip_v2.web.address
}
