variable "service_name" {
  type = string
}

data "ovh_cloud_ext_net_ip" "web" {
  service_name = var.service_name
  id           = "203.0.113.11"
}

# --- suite ---

expect {
  resource_status = "READY"
  current_state   = { ip = "203.0.113.11", location = { region = "GRA11" } }
}
