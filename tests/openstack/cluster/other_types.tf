# The types that the example cluster does not use.

resource "openstack_compute_flavor_v2" "it" {
  name  = var.name
  ram   = 64
  vcpus = 1
  disk  = 1
}

resource "openstack_images_image_v2" "it" {
  name             = var.name
  local_file_path  = "disk.raw"
  container_format = "bare"
  disk_format      = "raw"
}

resource "openstack_compute_instance_v2" "it" {
  name      = var.name
  image_id  = openstack_images_image_v2.it.id
  flavor_id = openstack_compute_flavor_v2.it.id
  network {
    uuid = openstack_networking_subnet_v2.nodes.network_id
  }
}

resource "openstack_networking_port_v2" "spare" {
  count      = 2
  network_id = openstack_networking_subnet_v2.nodes.network_id
}

resource "openstack_compute_interface_attach_v2" "it" {
  instance_id = openstack_compute_instance_v2.it.id
  port_id     = openstack_networking_port_v2.spare[0].id
}

resource "openstack_networking_port_secgroup_associate_v2" "it" {
  port_id            = openstack_networking_port_v2.spare[1].id
  security_group_ids = [openstack_networking_secgroup_v2.nodes.id]
}

resource "openstack_networking_floatingip_v2" "spare" {
  pool = var.external_network
}

resource "openstack_networking_floatingip_associate_v2" "it" {
  floating_ip = openstack_networking_floatingip_v2.spare.address
  port_id     = openstack_networking_port_v2.spare[1].id
  depends_on  = [openstack_networking_router_interface_v2.nodes]
}

resource "openstack_networking_router_route_v2" "it" {
  router_id        = openstack_networking_router_interface_v2.nodes.router_id
  destination_cidr = "172.17.0.0/16"
  next_hop         = "10.30.0.9"
}

resource "openstack_networking_subnet_route_v2" "it" {
  subnet_id        = openstack_networking_subnet_v2.nodes.id
  destination_cidr = "172.16.0.0/16"
  next_hop         = "10.30.0.9"
}

resource "openstack_lb_pool_v2" "batch" {
  loadbalancer_id = openstack_lb_loadbalancer_v2.api.id
  protocol        = "TCP"
  lb_method       = "ROUND_ROBIN"
}

resource "openstack_lb_members_v2" "it" {
  pool_id = openstack_lb_pool_v2.batch.id
  member {
    address       = "10.30.0.11"
    protocol_port = 22
  }
}

resource "openstack_identity_project_v3" "it" {
  name = var.name
}

resource "openstack_identity_user_v3" "it" {
  name     = var.name
  password = "first-secret"
}

resource "openstack_identity_group_v3" "it" {
  name = var.name
}

resource "openstack_identity_user_membership_v3" "it" {
  user_id  = openstack_identity_user_v3.it.id
  group_id = openstack_identity_group_v3.it.id
}

resource "openstack_identity_role_v3" "it" {
  name = var.name
}

resource "openstack_identity_role_assignment_v3" "it" {
  group_id   = openstack_identity_group_v3.it.id
  project_id = openstack_identity_project_v3.it.id
  role_id    = openstack_identity_role_v3.it.id
}

resource "openstack_identity_application_credential_v3" "it" {
  name = var.name
}
