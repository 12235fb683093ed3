resource "openstack_lb_loadbalancer_v2" "web" {
  name          = "web"
  vip_subnet_id = "5f0c7a52-9d1e-4b7a-8c35-2e6f1d0b9a41"
}
