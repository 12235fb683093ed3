# Adding or removing an id attaches or detaches the volume in place.

resource "ovh_cloud_storage_block_volume" "archive" {
  count = 2

  service_name = var.project
  region       = local.region
  name         = "archive-${count.index}"
  size         = 200
  volume_type  = "CLASSIC"
}

resource "ovh_cloud_instance" "archiver" {
  service_name = var.project
  region       = local.region
  name         = "archiver"
  flavor_id    = local.flavor_id
  image_id     = local.image_id
  volume_ids   = ovh_cloud_storage_block_volume.archive[*].id
  networks     = [{ auto_assign_public_ip = true }]
}
