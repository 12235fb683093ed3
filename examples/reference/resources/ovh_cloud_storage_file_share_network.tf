variable "service_name" {}

resource "ovh_cloud_network_private_vrack" "backend" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "backend"
}

resource "ovh_cloud_network_private_vrack_subnet" "backend" {
  service_name = var.service_name
  region       = "GRA11"
  network_id   = ovh_cloud_network_private_vrack.backend.id
  name         = "backend"
  cidr         = "10.20.0.0/24"
}

resource "ovh_cloud_storage_file_share_network" "backend" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "backend"
  network_id   = ovh_cloud_network_private_vrack.backend.id
  subnet_id    = ovh_cloud_network_private_vrack_subnet.backend.id
}

# --- suite ---

after "replace" {
  description = "For the web servers"
}
