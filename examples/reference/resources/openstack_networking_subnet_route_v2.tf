resource "openstack_networking_network_v2" "cluster" {
  name = "cluster"
}

resource "openstack_networking_subnet_v2" "nodes" {
  network_id = openstack_networking_network_v2.cluster.id
  cidr       = "10.20.0.0/24"
}

resource "openstack_networking_subnet_route_v2" "office" {
  subnet_id        = openstack_networking_subnet_v2.nodes.id
  destination_cidr = "172.16.0.0/16"
  next_hop         = "10.20.0.9"
}

# --- suite ---

after "replace" {
  destination_cidr = "172.17.0.0/16"
}
