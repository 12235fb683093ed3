variable "image_id" {
  type = string
}

resource "openstack_compute_instance_v2" "db" {
  name         = "db"
  image_id     = var.image_id
  flavor_name  = "m1.tiny"
  network_mode = "none"
}

resource "openstack_blockstorage_volume_v3" "data" {
  size = 1
}

resource "openstack_compute_volume_attach_v2" "data" {
  instance_id = openstack_compute_instance_v2.db.id
  volume_id   = openstack_blockstorage_volume_v3.data.id
}

# --- suite ---

after "replace" {
  tag = "data"
}

suite {
  exempt = {
    "changes.device" = "The hypervisor chooses the name, so attaching again would change nothing. The plan warns."
  }
}
