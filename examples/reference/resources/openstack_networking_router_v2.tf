resource "openstack_networking_router_v2" "edge" {
  name                = "edge"
  external_network_id = "5f0c7a52-9d1e-4b7a-8c35-2e6f1d0b9a41"
}
