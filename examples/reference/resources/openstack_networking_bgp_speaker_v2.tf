resource "openstack_networking_bgp_speaker_v2" "cloud" {
  name     = "cloud"
  local_as = 64512
  networks = [openstack_networking_network_v2.shop.id]
  peers    = [openstack_networking_bgp_peer_v2.spine.id]
}

resource "openstack_networking_bgp_peer_v2" "spine" {
  name      = "spine"
  peer_ip   = "192.0.2.1"
  remote_as = 64500
}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

# --- suite ---

resource "openstack_networking_bgp_peer_v2" "standby" {
  name      = "standby"
  peer_ip   = "192.0.2.2"
  remote_as = 64500
}

after {
  name                      = "region"
  advertise_tenant_networks = false
  networks                  = []
  peers                     = [openstack_networking_bgp_peer_v2.standby.id]
}

suite {
  login = "admin"
}
