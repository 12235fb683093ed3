resource "openstack_keymanager_secret_v1" "it" {
  payload_content_type = "text/plain"
  # PAYLOAD
}

resource "openstack_identity_ec2_credential_v3" "it" {
  # SECRET
}

resource "openstack_db_user_v1" "it" {
  instance_id = openstack_db_instance_v1.it.id
  name        = "web"
  # PASSWORD
}

resource "openstack_db_instance_v1" "it" {
  name      = "shop"
  flavor_id = "2"
  size      = 1

  datastore {
    type    = "mysql"
    version = "8.4"
  }
}

resource "openstack_vpnaas_site_connection_v2" "it" {
  vpnservice_id  = openstack_vpnaas_service_v2.it.id
  ikepolicy_id   = openstack_vpnaas_ike_policy_v2.it.id
  ipsecpolicy_id = openstack_vpnaas_ipsec_policy_v2.it.id
  peer_address   = "192.0.2.1"
  peer_id        = "192.0.2.1"
  peer_cidrs     = ["172.16.0.0/16"]
  # PSK
}

resource "openstack_vpnaas_service_v2" "it" {
  router_id = openstack_networking_router_interface_v2.it.router_id
  subnet_id = openstack_networking_subnet_v2.it.id
}

resource "openstack_vpnaas_ike_policy_v2" "it" {}

resource "openstack_vpnaas_ipsec_policy_v2" "it" {}

resource "openstack_networking_network_v2" "it" {}

resource "openstack_networking_subnet_v2" "it" {
  network_id = openstack_networking_network_v2.it.id
  cidr       = "10.20.0.0/24"
}

data "openstack_networking_network_v2" "public" {
  external = true
  name     = "public"
}

resource "openstack_networking_router_v2" "it" {
  external_network_id = data.openstack_networking_network_v2.public.id
}

resource "openstack_networking_router_interface_v2" "it" {
  router_id = openstack_networking_router_v2.it.id
  subnet_id = openstack_networking_subnet_v2.it.id
}
