data "openstack_loadbalancer_flavor_v2" "gold" {
  name = "gold"
}
