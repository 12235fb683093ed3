resource "openstack_networking_floatingip_v2" "bastion" {
  pool        = "public"
  description = "SSH entry"
}

# --- suite ---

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

after {
  description = "Entry"
  port_id     = openstack_networking_port_v2.bastion.id
  tags        = ["production"]
}

suite {
  exempt = {
    "drift.tags"   = "It names only what must be there. What others add shows in `all_tags`."
    "drift.pool"   = "An address never changes its pool."
    "changes.pool" = "To the old SDK an empty value leaves the choice to the server, and modules rely on that."
  }
}
