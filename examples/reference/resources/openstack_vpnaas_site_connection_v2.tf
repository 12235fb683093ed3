variable "external_network_id" {
  type = string
}

variable "shared_key" {
  type      = string
  sensitive = true
}

resource "openstack_vpnaas_site_connection_v2" "office" {
  name           = "office"
  vpnservice_id  = openstack_vpnaas_service_v2.edge.id
  ikepolicy_id   = openstack_vpnaas_ike_policy_v2.office.id
  ipsecpolicy_id = openstack_vpnaas_ipsec_policy_v2.office.id
  peer_address   = "192.0.2.1"
  peer_id        = "192.0.2.1"
  peer_cidrs     = ["172.17.0.0/16", "172.16.0.0/16"]
  psk            = var.shared_key
}

resource "openstack_vpnaas_service_v2" "edge" {
  router_id = openstack_networking_router_interface_v2.shop.router_id
  subnet_id = openstack_networking_subnet_v2.shop.id
}

resource "openstack_vpnaas_ike_policy_v2" "office" {}

resource "openstack_vpnaas_ipsec_policy_v2" "office" {}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

resource "openstack_networking_subnet_v2" "shop" {
  network_id = openstack_networking_network_v2.shop.id
  cidr       = "10.20.0.0/24"
}

resource "openstack_networking_router_v2" "edge" {
  external_network_id = var.external_network_id
}

resource "openstack_networking_router_interface_v2" "shop" {
  router_id = openstack_networking_router_v2.edge.id
  subnet_id = openstack_networking_subnet_v2.shop.id
}

# --- suite ---

after {
  description = "First floor"
  peer_cidrs  = ["172.16.0.0/16"]
  local_id    = "cloud.example.com"
  mtu         = 1400
  psk         = "${var.shared_key}-2"

  dpd {
    action = "restart"
  }
}
