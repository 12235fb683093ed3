data "openstack_lb_loadbalancer_v2" "web" {
  name = "web"
}
