variable "service_name" {}

resource "ovh_cloud_project_network_private" "shop" {
  service_name = var.service_name
  name         = "shop"
  vlan_id      = 15
  regions      = ["GRA11"]
}

resource "ovh_cloud_project_network_private_subnet_v2" "web" {
  service_name    = var.service_name
  region          = "GRA11"
  network_id      = ovh_cloud_project_network_private.shop.regions_openstack_ids["GRA11"]
  name            = "web"
  cidr            = "10.0.0.0/24"
  dns_nameservers = ["192.0.2.53"]

  use_default_public_dns_resolver = false

  allocation_pools {
    start = "10.0.0.10"
    end   = "10.0.0.200"
  }

  host_route {
    destination = "10.8.0.0/16"
    nexthop     = "10.0.0.2"
  }
}

# --- suite ---

after "replace" {
  enable_gateway_ip = false
}
