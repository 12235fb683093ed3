# The storage types, and a data source for each kind of object in the stack.
resource "openstack_blockstorage_volume_type_v3" "it" {
  name      = var.name
  is_public = false
}
resource "openstack_blockstorage_volume_type_access_v3" "it" {
  volume_type_id = openstack_blockstorage_volume_type_v3.it.id
  project_id     = openstack_identity_project_v3.it.id
}
resource "openstack_blockstorage_qos_v3" "it" {
  name     = var.name
  consumer = "front-end"
}
resource "openstack_blockstorage_qos_association_v3" "it" {
  qos_id         = openstack_blockstorage_qos_v3.it.id
  volume_type_id = openstack_blockstorage_volume_type_v3.it.id
}
resource "openstack_blockstorage_quotaset_v3" "it" {
  project_id = openstack_identity_project_v3.it.id
  volumes    = 4
}
resource "openstack_blockstorage_volume_v3" "loose" {
  name = "${var.name}-loose"
  size = 1
}
resource "openstack_blockstorage_volume_v3" "hosted" {
  size = 1
}
resource "openstack_blockstorage_volume_attach_v3" "it" {
  volume_id = openstack_blockstorage_volume_v3.hosted.id
  host_name = "host"
  device    = "auto"
}
resource "openstack_compute_instance_v2" "from_volume" {
  name      = "${var.name}-volume"
  flavor_id = "1"
  block_device {
    uuid                  = data.openstack_images_image_v2.it.id
    source_type           = "image"
    destination_type      = "volume"
    volume_size           = 1
    delete_on_termination = true
  }
  network {
    uuid = openstack_networking_subnet_v2.nodes.network_id
  }
}
resource "openstack_objectstorage_container_v1" "it" {
  name = var.name
}
resource "openstack_objectstorage_object_v1" "it" {
  container_name = openstack_objectstorage_container_v1.it.name
  name           = "object"
  content        = "text"
}

data "openstack_blockstorage_availability_zones_v3" "it" {}
data "openstack_blockstorage_quotaset_v3" "it" { project_id = openstack_blockstorage_quotaset_v3.it.project_id }
data "openstack_blockstorage_volume_v3" "it" { name = openstack_blockstorage_volume_v3.loose.name }
data "openstack_compute_availability_zones_v2" "it" {}
data "openstack_compute_flavor_v2" "it" { name = "m1.tiny" }
data "openstack_compute_instance_v2" "it" { id = openstack_compute_instance_v2.from_volume.id }
data "openstack_compute_keypair_v2" "it" { name = openstack_compute_keypair_v2.operator.name }
data "openstack_compute_servergroup_v2" "it" { name = openstack_compute_servergroup_v2.controllers.name }
data "openstack_identity_auth_scope_v3" "it" { name = "it" }
data "openstack_identity_group_v3" "it" { name = openstack_identity_group_v3.it.name }
data "openstack_identity_project_ids_v3" "it" { name = openstack_identity_project_v3.it.name }
data "openstack_identity_project_v3" "it" { name = openstack_identity_project_v3.it.name }
data "openstack_identity_role_v3" "it" { name = openstack_identity_role_v3.it.name }
data "openstack_identity_user_v3" "it" { name = openstack_identity_user_v3.it.name }
data "openstack_images_image_ids_v2" "it" { name = openstack_images_image_v2.it.name }
data "openstack_images_image_v2" "it" { name = var.image }
data "openstack_lb_listener_v2" "it" { listener_id = openstack_lb_listener_v2.api.id }
data "openstack_lb_loadbalancer_v2" "it" { loadbalancer_id = openstack_lb_loadbalancer_v2.api.id }
data "openstack_lb_pool_v2" "it" { pool_id = openstack_lb_pool_v2.api.id }
data "openstack_networking_floatingip_v2" "it" { address = openstack_networking_floatingip_v2.api.address }
data "openstack_networking_network_v2" "it" { network_id = openstack_networking_network_v2.nodes.id }
data "openstack_networking_port_ids_v2" "it" { network_id = openstack_networking_network_v2.nodes.id }
data "openstack_networking_port_v2" "it" { port_id = openstack_networking_port_v2.spare[1].id }
data "openstack_networking_router_v2" "it" { router_id = openstack_networking_router_v2.egress.id }
data "openstack_networking_secgroup_v2" "it" { secgroup_id = openstack_networking_secgroup_v2.nodes.id }
data "openstack_networking_subnet_ids_v2" "it" { network_id = openstack_networking_subnet_v2.nodes.network_id }
data "openstack_networking_subnet_v2" "it" { subnet_id = openstack_networking_subnet_v2.nodes.id }
