variable "external_network_id" {
  type = string
}

resource "openstack_networking_network_v2" "cluster" {
  name = "cluster"
}

resource "openstack_networking_subnet_v2" "nodes" {
  network_id = openstack_networking_network_v2.cluster.id
  cidr       = "10.20.0.0/24"
}

resource "openstack_networking_router_v2" "edge" {
  external_network_id = var.external_network_id
}

resource "openstack_networking_router_interface_v2" "nodes" {
  router_id = openstack_networking_router_v2.edge.id
  subnet_id = openstack_networking_subnet_v2.nodes.id
}

resource "openstack_networking_port_v2" "bastion" {
  network_id = openstack_networking_subnet_v2.nodes.network_id
  depends_on = [openstack_networking_router_interface_v2.nodes]
}

resource "openstack_networking_floatingip_v2" "entry" {
  pool = "public"
}

resource "openstack_networking_floatingip_associate_v2" "bastion" {
  floating_ip = openstack_networking_floatingip_v2.entry.address
  port_id     = openstack_networking_port_v2.bastion.id
}

# --- suite ---

resource "openstack_networking_port_v2" "standby" {
  network_id = openstack_networking_subnet_v2.nodes.network_id
  depends_on = [openstack_networking_router_interface_v2.nodes]
}

resource "openstack_networking_port_v2" "rival" {
  network_id = openstack_networking_subnet_v2.nodes.network_id
  depends_on = [openstack_networking_router_interface_v2.nodes]
}

after {
  port_id = openstack_networking_port_v2.standby.id
}

rival {
  port_id = openstack_networking_port_v2.rival.id
}
