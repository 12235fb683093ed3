# No public interface: the way out is a gateway on the subnet.

resource "ovh_cloud_gateway" "egress" {
  service_name     = var.project
  region           = local.region
  name             = "egress"
  external_gateway = { enabled = true, model = "S" }
  subnet_ids       = [ovh_cloud_network_private_vrack_subnet.backend.id]
}

resource "ovh_cloud_instance" "database" {
  service_name = var.project
  region       = local.region
  name         = "database"
  flavor_id    = local.flavor_id
  image_id     = local.image_id

  networks = [{
    network_id = ovh_cloud_network_private_vrack.backend.id
    subnet_id  = ovh_cloud_network_private_vrack_subnet.backend.id
  }]

  depends_on = [ovh_cloud_gateway.egress]
}
