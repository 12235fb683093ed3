variable "service_name" {}
variable "flavor_id" {}
variable "image_id" {}

resource "ovh_cloud_instance" "web" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "web"
  flavor_id    = var.flavor_id
  image_id     = var.image_id
  networks     = [{ auto_assign_public_ip = true }]
}

# --- suite ---

variable "larger_flavor_id" {}
variable "other_image_id" {}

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

resource "ovh_cloud_storage_file_share" "uploads" {
  service_name     = var.service_name
  region           = "GRA11"
  name             = "uploads"
  size             = 150
  protocol         = "NFS"
  share_type       = "STANDARD_1AZ"
  share_network_id = ovh_cloud_storage_file_share_network.backend.id
}

resource "ovh_cloud_storage_block_volume" "ledger" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "ledger"
  size         = 100
}

resource "ovh_cloud_security_group" "office" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "office"
}

after {
  name               = "www"
  flavor_id          = var.larger_flavor_id
  networks           = [{ auto_assign_public_ip = true }, { network_id = ovh_cloud_network_private_vrack.backend.id, subnet_id = ovh_cloud_network_private_vrack_subnet.backend.id }]
  volume_ids         = [ovh_cloud_storage_block_volume.ledger.id]
  shares             = [{ id = ovh_cloud_storage_file_share.uploads.id, access_level = "READ_ONLY" }]
  security_group_ids = [ovh_cloud_security_group.office.id]
}

after {
  image_id    = var.other_image_id
  power_state = "SHUTOFF"
}

refused "no such flavor" {
  flavor_id = "5d1c07e1-0000-4000-8000-000000000001"
}

suite {
  exempt = {
    "changes.image_id" = "Modules pass an empty text for an argument that is not set, which must not reinstall."
    "import.volumes"   = "An import cannot know which of the two volume arguments is configured, and fills both."
    "revert"           = "The example's flavor has a smaller root disk, and a resize to one is refused."
  }
}
