data "openstack_networking_network_v2" "public" {
  name     = "public"
  external = true
}

resource "openstack_networking_network_v2" "it" {
  name = "held"
}

resource "openstack_networking_subnet_v2" "it" {
  network_id = openstack_networking_network_v2.it.id
  cidr       = "10.7.0.0/24"
}

resource "openstack_networking_router_v2" "it" {
  external_network_id = data.openstack_networking_network_v2.public.id
}

resource "openstack_networking_router_interface_v2" "it" {
  router_id = openstack_networking_router_v2.it.id
  subnet_id = openstack_networking_subnet_v2.it.id
}

resource "openstack_networking_port_v2" "it" {
  network_id = openstack_networking_subnet_v2.it.network_id
}

resource "openstack_networking_qos_policy_v2" "it" {
  name = "held"
}

resource "openstack_networking_subnetpool_v2" "it" {
  name              = "held"
  prefixes          = ["10.8.0.0/16"]
  default_prefixlen = 24
}

resource "openstack_fw_policy_v2" "it" {
  name = "held"
}

resource "openstack_blockstorage_volume_v3" "it" {
  size = 1
}

resource "openstack_blockstorage_volume_type_v3" "it" {
  name = "example"
}

resource "openstack_sharedfilesystem_share_v2" "it" {
  name        = "held"
  share_proto = "NFS"
  size        = 1
}

resource "openstack_networking_network_v2" "bare" {
}
