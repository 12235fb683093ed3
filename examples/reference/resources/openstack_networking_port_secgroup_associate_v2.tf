resource "openstack_networking_network_v2" "cluster" {
  name = "cluster"
}

resource "openstack_networking_subnet_v2" "nodes" {
  network_id = openstack_networking_network_v2.cluster.id
  cidr       = "10.20.0.0/24"
}

resource "openstack_networking_port_v2" "worker" {
  network_id         = openstack_networking_subnet_v2.nodes.network_id
  no_security_groups = true
}

resource "openstack_networking_secgroup_v2" "monitoring" {
  name = "monitoring"
}

resource "openstack_networking_port_secgroup_associate_v2" "monitoring" {
  port_id            = openstack_networking_port_v2.worker.id
  security_group_ids = [openstack_networking_secgroup_v2.monitoring.id]
}

# --- suite ---

resource "openstack_networking_secgroup_v2" "backup" {
  name = "backup"
}

rival {
  security_group_ids = [openstack_networking_secgroup_v2.monitoring.id, openstack_networking_secgroup_v2.backup.id]
}

after {
  security_group_ids = [openstack_networking_secgroup_v2.backup.id]
}

suite {
  exempt = {
    "drift.enforce"            = "It only steers tetra."
    "drift.security_group_ids" = "It names only what must be there. What others add shows in `all_security_group_ids`."
  }
}
