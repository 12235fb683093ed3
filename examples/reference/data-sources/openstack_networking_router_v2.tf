data "openstack_networking_router_v2" "edge" {
  name = "edge"
}
