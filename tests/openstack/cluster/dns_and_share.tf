resource "openstack_dns_zone_v2" "cluster" {
  name  = "${var.name}.example.com."
  email = "operator@example.com"
}

resource "openstack_dns_recordset_v2" "api" {
  zone_id = openstack_dns_zone_v2.cluster.id
  name    = "api.${openstack_dns_zone_v2.cluster.name}"
  type    = "A"
  records = [openstack_networking_floatingip_v2.api.address]
}

resource "openstack_sharedfilesystem_share_v2" "home" {
  name        = "home"
  description = "Not a template: $${var.name}"
  share_proto = "NFS"
  size        = 1
}

resource "openstack_sharedfilesystem_share_access_v2" "nodes" {
  share_id     = openstack_sharedfilesystem_share_v2.home.id
  access_type  = "ip"
  access_to    = openstack_networking_subnet_v2.nodes.cidr
  access_level = "rw"
}
