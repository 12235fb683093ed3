variable "image_id" {
  type = string
}

resource "openstack_compute_instance_v2" "backup" {
  name         = "backup"
  image_id     = var.image_id
  flavor_name  = "m1.tiny"
  network_mode = "none"
}

resource "openstack_networking_network_v2" "storage" {
  name = "storage"
}

resource "openstack_networking_subnet_v2" "storage" {
  network_id = openstack_networking_network_v2.storage.id
  cidr       = "10.8.0.0/24"
}

resource "openstack_compute_interface_attach_v2" "storage" {
  instance_id = openstack_compute_instance_v2.backup.id
  network_id  = openstack_networking_subnet_v2.storage.network_id
  fixed_ip    = "10.8.0.15"
}

# --- suite ---

after "replace" {
  fixed_ip = "10.8.0.16"
}
