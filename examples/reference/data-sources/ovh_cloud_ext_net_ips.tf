variable "service_name" {
  type = string
}

data "ovh_cloud_ext_net_ips" "all" {
  service_name = var.service_name
}

# --- suite ---

expect {
  ext_net_ips = [{ id = "203.0.113.11" }, { id = "2001:db8::10" }]
}
