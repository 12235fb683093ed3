variable "project_id" {
  type = string
}

resource "openstack_images_image_access_v2" "analytics" {
  image_id  = openstack_images_image_v2.base.id
  member_id = var.project_id
  status    = "accepted"
}

resource "openstack_images_image_v2" "base" {
  name             = "base"
  local_file_path  = "${path.module}/base.raw"
  container_format = "bare"
  disk_format      = "raw"
  visibility       = "shared"
}

# --- suite ---

after {
  status = "pending"
}

rival {
  status = "rejected"
}

suite {
  login = "admin"
  files = { "base.raw" = "not really a disk" }
}
