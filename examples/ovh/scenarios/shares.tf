# The instance owns the access rules of its shares, so do not give these shares ACL resources.

resource "ovh_cloud_storage_file_share_network" "backend" {
  service_name = var.project
  region       = local.region
  name         = "backend"
  network_id   = ovh_cloud_network_private_vrack.backend.id
  subnet_id    = ovh_cloud_network_private_vrack_subnet.backend.id
}

resource "ovh_cloud_storage_file_share" "media" {
  for_each = toset(["uploads", "originals"])

  service_name     = var.project
  region           = local.region
  name             = each.key
  size             = 150
  protocol         = "NFS"
  share_type       = "STANDARD_1AZ"
  share_network_id = ovh_cloud_storage_file_share_network.backend.id
}

resource "ovh_cloud_instance" "transcoder" {
  service_name = var.project
  region       = local.region
  name         = "transcoder"
  flavor_id    = local.flavor_id
  image_id     = local.image_id

  networks = [{
    network_id = ovh_cloud_network_private_vrack.backend.id
    subnet_id  = ovh_cloud_network_private_vrack_subnet.backend.id
  }]

  shares = [
    { id = ovh_cloud_storage_file_share.media["uploads"].id },
    { id = ovh_cloud_storage_file_share.media["originals"].id, access_level = "READ_ONLY" },
  ]
}
