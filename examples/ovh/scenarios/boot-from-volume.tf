# With no image_id, the instance boots from a volume.

resource "ovh_cloud_storage_block_volume" "system" {
  service_name = var.project
  region       = local.region
  name         = "system"
  size         = 40
  volume_type  = "HIGH_SPEED_GEN2"
  create_from  = { image_id = local.image_id }
}

resource "ovh_cloud_instance" "from_volume" {
  service_name = var.project
  region       = local.region
  name         = "from-volume"
  flavor_id    = local.flavor_id
  volume_ids   = [ovh_cloud_storage_block_volume.system.id]
  networks     = [{ auto_assign_public_ip = true }]
}
