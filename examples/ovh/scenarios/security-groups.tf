# Without security_group_ids an instance gets the project's default group. With a list, it gets exactly that list.

resource "ovh_cloud_security_group" "https" {
  service_name = var.project
  region       = local.region
  name         = "https"

  rule = [{
    direction        = "INGRESS"
    ethernet_type    = "IPV4"
    protocol         = "TCP"
    port_range_min   = 443
    port_range_max   = 443
    remote_ip_prefix = "0.0.0.0/0"
  }]
}

resource "ovh_cloud_instance" "storefront" {
  service_name       = var.project
  region             = local.region
  name               = "storefront"
  flavor_id          = local.flavor_id
  image_id           = local.image_id
  security_group_ids = [ovh_cloud_security_group.https.id]
  networks           = [{ auto_assign_public_ip = true }]
}

# No group, so nothing gets in. The plan that creates it warns of this.
resource "ovh_cloud_instance" "sealed" {
  service_name       = var.project
  region             = local.region
  name               = "sealed"
  flavor_id          = local.flavor_id
  image_id           = local.image_id
  security_group_ids = []
  networks           = [{ auto_assign_public_ip = true }]
}
