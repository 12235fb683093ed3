data "openstack_networking_network_v2" "theirs" {
  name     = "public"
  external = true
}

resource "openstack_networking_network_v2" "theirs" {}

resource "openstack_networking_subnet_v2" "theirs" {
  network_id = openstack_networking_network_v2.theirs.id
  cidr       = "10.7.0.0/24"
}

# Neutron

resource "openstack_networking_network_v2" "theirs_routed" {}

resource "openstack_networking_segment_v2" "it" {
  network_id   = openstack_networking_network_v2.theirs_routed.id
  network_type = "vxlan"
}

resource "openstack_networking_subnet_v2" "theirs_routed" {
  name       = "their-subnet"
  network_id = openstack_networking_network_v2.theirs_routed.id
  segment_id = openstack_networking_segment_v2.it.id
  cidr       = "10.8.0.0/24"
}

resource "openstack_networking_addressscope_v2" "it" {
  name = "held"
}

resource "openstack_networking_subnetpool_v2" "theirs" {
  name             = "their-pool"
  prefixes         = ["10.9.0.0/16"]
  address_scope_id = openstack_networking_addressscope_v2.it.id
}

resource "openstack_networking_address_group_v2" "it" {
  addresses = ["192.0.2.0/24"]
}

resource "openstack_networking_secgroup_v2" "theirs" {
  name = "theirs"
}

resource "openstack_networking_secgroup_rule_v2" "theirs" {
  security_group_id       = openstack_networking_secgroup_v2.theirs.id
  direction               = "ingress"
  ethertype               = "IPv4"
  remote_address_group_id = openstack_networking_address_group_v2.it.id
}

resource "openstack_networking_router_v2" "it" {}

resource "openstack_networking_port_v2" "theirs" {
  name       = "their-interface"
  network_id = openstack_networking_subnet_v2.theirs.network_id
}

resource "openstack_networking_router_interface_v2" "theirs_by_port" {
  router_id = openstack_networking_router_v2.it.id
  port_id   = openstack_networking_port_v2.theirs.id
}

# VPNs

resource "openstack_networking_router_v2" "theirs" {
  external_network_id = data.openstack_networking_network_v2.theirs.id
}

resource "openstack_networking_router_interface_v2" "theirs" {
  router_id = openstack_networking_router_v2.theirs.id
  subnet_id = openstack_networking_subnet_v2.theirs.id
}

resource "openstack_vpnaas_service_v2" "it" {
  router_id = openstack_networking_router_interface_v2.theirs.router_id
}

resource "openstack_vpnaas_ike_policy_v2" "it" {}

resource "openstack_vpnaas_ipsec_policy_v2" "it" {}

resource "openstack_vpnaas_endpoint_group_v2" "it" {
  type      = "cidr"
  endpoints = ["172.16.0.0/16"]
}

resource "openstack_vpnaas_endpoint_group_v2" "theirs" {
  type      = "subnet"
  endpoints = [openstack_networking_subnet_v2.theirs.id]
}

resource "openstack_vpnaas_site_connection_v2" "theirs" {
  name              = "their-connection"
  vpnservice_id     = openstack_vpnaas_service_v2.it.id
  ikepolicy_id      = openstack_vpnaas_ike_policy_v2.it.id
  ipsecpolicy_id    = openstack_vpnaas_ipsec_policy_v2.it.id
  local_ep_group_id = openstack_vpnaas_endpoint_group_v2.theirs.id
  peer_ep_group_id  = openstack_vpnaas_endpoint_group_v2.it.id
  peer_address      = "192.0.2.1"
  peer_id           = "192.0.2.1"
  psk               = "shared-key"
}

# Octavia

resource "openstack_lb_flavorprofile_v2" "it" {
  name          = "example"
  provider_name = "amphora"
  flavor_data   = "{}"
}

resource "openstack_lb_flavor_v2" "theirs" {
  name              = "their-flavor-example"
  flavor_profile_id = openstack_lb_flavorprofile_v2.it.id
}

resource "openstack_lb_flavorprofile_v2" "theirs" {
  name          = "their-example"
  provider_name = "amphora"
  flavor_data   = "{}"
}

resource "openstack_lb_flavor_v2" "it" {
  name              = "example"
  flavor_profile_id = openstack_lb_flavorprofile_v2.theirs.id
}

resource "openstack_lb_loadbalancer_v2" "theirs_flavored" {
  name          = "their-balancer"
  vip_subnet_id = openstack_networking_subnet_v2.theirs.id
  flavor_id     = openstack_lb_flavor_v2.it.id
}

resource "openstack_lb_loadbalancer_v2" "theirs" {
  vip_subnet_id = openstack_networking_subnet_v2.theirs.id
}

resource "openstack_lb_listener_v2" "theirs" {
  loadbalancer_id = openstack_lb_loadbalancer_v2.theirs.id
  protocol        = "HTTP"
  protocol_port   = 80
}

resource "openstack_lb_pool_v2" "it" {
  loadbalancer_id = openstack_lb_loadbalancer_v2.theirs.id
  protocol        = "HTTP"
  lb_method       = "ROUND_ROBIN"
}

resource "openstack_lb_l7policy_v2" "theirs" {
  name             = "their-policy"
  listener_id      = openstack_lb_listener_v2.theirs.id
  action           = "REDIRECT_TO_POOL"
  redirect_pool_id = openstack_lb_pool_v2.it.id
}

# Magnum

resource "openstack_containerinfra_clustertemplate_v1" "it" {
  name          = "held"
  coe           = "kubernetes"
  image         = "lab-kubernetes"
  flavor        = "m1.small"
  master_flavor = "m1.small"
}

resource "openstack_containerinfra_cluster_v1" "theirs" {
  name                = "their-cluster"
  cluster_template_id = openstack_containerinfra_clustertemplate_v1.it.id
}

# Manila

resource "openstack_sharedfilesystem_sharenetwork_v2" "it" {
  neutron_net_id    = openstack_networking_network_v2.theirs.id
  neutron_subnet_id = openstack_networking_subnet_v2.theirs.id
}

resource "openstack_sharedfilesystem_share_v2" "theirs" {
  name             = "their-share"
  share_proto      = "NFS"
  share_type       = "dhss_true"
  size             = 1
  share_network_id = openstack_sharedfilesystem_sharenetwork_v2.it.id
}

resource "openstack_sharedfilesystem_securityservice_v2" "it" {
  type   = "ldap"
  server = "directory.test"
}

resource "openstack_sharedfilesystem_sharenetwork_v2" "theirs" {
  name                 = "their-share-network"
  neutron_net_id       = openstack_networking_network_v2.theirs.id
  neutron_subnet_id    = openstack_networking_subnet_v2.theirs.id
  security_service_ids = [openstack_sharedfilesystem_securityservice_v2.it.id]
}
