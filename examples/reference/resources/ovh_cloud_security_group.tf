variable "service_name" {}

resource "ovh_cloud_security_group" "office" {
  service_name = var.service_name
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

# --- suite ---

after {
  name        = "branch"
  description = "The branch office"

  rule = [
    { direction = "INGRESS", ethernet_type = "IPV6", remote_ip_prefix = "2001:db8::/32", description = "in" },
    { direction = "EGRESS", ethernet_type = "IPV4", protocol = "UDP", port_range_min = 53, port_range_max = 53 },
  ]
}

after {
  rule = null
}
