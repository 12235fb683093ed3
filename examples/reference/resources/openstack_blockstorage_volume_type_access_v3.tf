variable "project_id" {
  type = string
}

resource "openstack_blockstorage_volume_type_v3" "nvme" {
  name      = "nvme"
  is_public = false
}

resource "openstack_blockstorage_volume_type_access_v3" "analytics" {
  volume_type_id = openstack_blockstorage_volume_type_v3.nvme.id
  project_id     = var.project_id
}

# --- suite ---

suite {
  login  = "admin"
  unique = ["nvme"]
}
