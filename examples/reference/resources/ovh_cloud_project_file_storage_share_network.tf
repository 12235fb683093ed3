variable "service_name" {}

resource "ovh_cloud_project_file_storage_share_network" "shop" {
  service_name = var.service_name
  region_name  = "GRA11"
  name         = "shop"
  network_id   = "7a1e5c39-4d2b-4f60-9b8e-2c6d0f3a5e71"
  subnet_id    = "c4b29f07-8e15-4a3d-b6c0-5d7f1e9a2b48"
}

# --- suite ---

after "replace" {
  name = "warehouse"
}
