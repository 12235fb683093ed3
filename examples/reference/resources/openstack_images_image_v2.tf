resource "openstack_images_image_v2" "base" {
  name             = "base-2026.1"
  local_file_path  = "${path.module}/base.raw"
  container_format = "bare"
  disk_format      = "raw"

  properties = {
    hw_disk_bus = "scsi"
  }
}

# --- suite ---

after {
  name       = "base: retired"
  min_ram_mb = 64
  tags       = ["old"]
  hidden     = true
  properties = { hw_disk_bus = "ide", os_distro = "debian" }
}

after {
  tags       = null
  visibility = "shared"
  properties = { os_distro = "ubuntu" }
}

after "replace" {
  container_format = "ovf"
}

suite {
  files = { "base.raw" = "not really a disk" }

  exempt = {
    "drift.image_cache_path" = "It is a folder on the machine that runs the provider."
  }
}
