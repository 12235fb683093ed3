variable "service_name" {
  type = string
}

data "ovh_cloud_additional_ips" "all" {
  service_name = var.service_name
}

# --- suite ---

expect {
  additional_ips = [{ id = "203.0.113.10", current_state = { ip_block = "203.0.113.0/28" } }]
}
