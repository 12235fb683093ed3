resource "openstack_networking_router_interface_v2" "nodes" {
  router_id = "5f0c7a52-9d1e-4b7a-8c35-2e6f1d0b9a41"
  subnet_id = "b81d3e07-46c2-4f59-a7d8-90c4e2f5a6b3"
}
