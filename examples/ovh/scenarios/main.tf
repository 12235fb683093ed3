# Each other file in this folder is one way to run an instance. This one holds what they share.

variable "project" {
  description = "Id of the Public Cloud project."
  type        = string
}

variable "owned_ip" {
  description = "An additional IP that the project already owns."
  type        = string
}

data "ovh_cloud_instance_flavors" "here" {
  service_name = var.project
  region       = local.region
}

data "ovh_cloud_instance_images" "here" {
  service_name = var.project
  region       = local.region
}

locals {
  region = "GRA11"

  # Flavor and image ids differ from region to region, so look them up by name.
  flavor_id = one([for flavor in data.ovh_cloud_instance_flavors.here.flavors : flavor.id if flavor.name == "b3-8"])
  image_id  = one([for image in data.ovh_cloud_instance_images.here.images : image.id if image.name == "Debian 13"])
}

resource "ovh_cloud_network_private_vrack" "backend" {
  service_name = var.project
  region       = local.region
  name         = "backend"
}

resource "ovh_cloud_network_private_vrack_subnet" "backend" {
  service_name = var.project
  region       = local.region
  network_id   = ovh_cloud_network_private_vrack.backend.id
  name         = "backend"
  cidr         = "10.20.0.0/24"
}
