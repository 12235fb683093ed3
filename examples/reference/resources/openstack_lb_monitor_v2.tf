resource "openstack_lb_monitor_v2" "web" {
  pool_id     = "5f0c7a52-9d1e-4b7a-8c35-2e6f1d0b9a41"
  type        = "HTTP"
  url_path    = "/healthz"
  delay       = 10
  timeout     = 5
  max_retries = 2
}
