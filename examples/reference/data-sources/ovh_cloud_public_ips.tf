variable "service_name" {
  type = string
}

data "ovh_cloud_public_ips" "all" {
  service_name = var.service_name
}

# --- suite ---

expect {
  public_ips = [
    { ip = "203.0.113.10", type = "ADDITIONAL_IP" },
    { ip = "203.0.113.11", type = "EXT_NET_IP" },
    { ip = "2001:db8::10", type = "EXT_NET_IP" },
  ]
}
