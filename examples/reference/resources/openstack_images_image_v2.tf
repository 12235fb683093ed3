resource "openstack_images_image_v2" "base" {
  name             = "base-2026.1"
  image_source_url = "https://images.example.org/base-2026.1.qcow2.xz"
  decompress       = true
  container_format = "bare"
  disk_format      = "qcow2"

  properties = {
    hw_disk_bus = "scsi"
  }
}
