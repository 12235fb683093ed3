# Every shape of network entry. State keeps them in this order.

resource "ovh_cloud_floating_ip" "router" {
  service_name = var.project
  region       = local.region
}

resource "ovh_cloud_instance" "router" {
  service_name = var.project
  region       = local.region
  name         = "router"
  flavor_id    = local.flavor_id
  image_id     = local.image_id

  networks = [
    {
      # The platform picks the private address.
      network_id = ovh_cloud_network_private_vrack.backend.id
      subnet_id  = ovh_cloud_network_private_vrack_subnet.backend.id
    },
    {
      # An address inside the subnet is the port's own.
      network_id = ovh_cloud_network_private_vrack.backend.id
      subnet_id  = ovh_cloud_network_private_vrack_subnet.backend.id
      ip         = "10.20.0.200"
    },
    {
      # One outside it is a floating IP to associate.
      network_id = ovh_cloud_network_private_vrack.backend.id
      subnet_id  = ovh_cloud_network_private_vrack_subnet.backend.id
      ip         = ovh_cloud_floating_ip.router.id
    },
    { ip = var.owned_ip },
    { auto_assign_public_ip = true },
  ]
}
