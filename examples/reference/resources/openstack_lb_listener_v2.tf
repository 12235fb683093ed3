resource "openstack_lb_listener_v2" "http" {
  loadbalancer_id = "5f0c7a52-9d1e-4b7a-8c35-2e6f1d0b9a41"
  protocol        = "HTTP"
  protocol_port   = 80
  insert_headers  = { X-Forwarded-For = "true" }
}
