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

resource "ovh_cloud_gateway" "egress" {
  service_name     = var.service_name
  region           = "GRA11"
  name             = "egress"
  external_gateway = { enabled = true, model = "S" }
  subnet_ids       = [ovh_cloud_network_private_vrack_subnet.backend.id]
}

# --- suite ---

after {
  name             = "way-out"
  description      = "For the backend"
  external_gateway = { enabled = true, model = "M" }
}

after {
  subnet_ids = null
}
