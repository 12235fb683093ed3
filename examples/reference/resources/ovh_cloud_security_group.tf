resource "ovh_cloud_security_group" "office" {
  service_name = "0123456789abcdef0123456789abcdef"
  region       = "GRA11"
  name         = "office"

  rule = [{
    direction        = "INGRESS"
    ethernet_type    = "IPV4"
    protocol         = "TCP"
    port_range_min   = 22
    port_range_max   = 22
    remote_ip_prefix = "198.51.100.0/24"
  }]
}
