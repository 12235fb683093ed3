resource "openstack_lb_pool_v2" "web" {
  listener_id = "5f0c7a52-9d1e-4b7a-8c35-2e6f1d0b9a41"
  protocol    = "HTTP"
  lb_method   = "LEAST_CONNECTIONS"

  persistence {
    type = "HTTP_COOKIE"
  }
}
