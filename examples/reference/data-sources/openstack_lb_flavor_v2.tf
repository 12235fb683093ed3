data "openstack_lb_flavor_v2" "gold" {
  name = "gold"
}
