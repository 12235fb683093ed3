variable "service_name" {}

resource "ovh_cloud_network_private_vrack" "backend" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "backend"
}

resource "ovh_cloud_network_private_vrack_subnet" "backend" {
  service_name     = var.service_name
  region           = "GRA11"
  network_id       = ovh_cloud_network_private_vrack.backend.id
  name             = "backend"
  cidr             = "10.20.0.0/24"
  allocation_pools = [{ start = "10.20.0.10", end = "10.20.0.199" }]
}

# --- suite ---

after {
  name             = "private"
  description      = "Fixed addresses"
  dhcp_enabled     = false
  dns_nameservers  = ["10.20.0.3", "10.20.0.2"]
  gateway_ip       = "10.20.0.254"
  allocation_pools = [{ start = "10.20.0.20", end = "10.20.0.99" }]
}

suite {
  exempt = { "drift.availability_zone" = "It cannot change, and upstream's state may hold a zone that was never sent." }
}
