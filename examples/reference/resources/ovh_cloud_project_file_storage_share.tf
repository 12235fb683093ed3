variable "service_name" {}

resource "ovh_cloud_project_file_storage_share_network" "media" {
  service_name = var.service_name
  region_name  = "GRA11"
  network_id   = "7a1e5c39-4d2b-4f60-9b8e-2c6d0f3a5e71"
  subnet_id    = "c4b29f07-8e15-4a3d-b6c0-5d7f1e9a2b48"
}

resource "ovh_cloud_project_file_storage_share" "media" {
  service_name     = var.service_name
  region_name      = "GRA11"
  name             = "media"
  description      = "Pictures"
  type             = "standard-1az"
  size             = 150
  share_network_id = ovh_cloud_project_file_storage_share_network.media.id
}

# --- suite ---

after {
  description = "Pictures and films"
  size        = 300
}

after "replace" {
  share_network_id = null
  network_id       = "8b2f5c39-4d2b-4f60-9b8e-2c6d0f3a5e71"
  subnet_id        = "c4b29f07-8e15-4a3d-b6c0-5d7f1e9a2b48"
}
