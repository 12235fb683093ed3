variable "service_name" {
  type = string
}

data "ovh_cloud_additional_ip" "shop" {
  service_name = var.service_name
  id           = "203.0.113.10"
}

# --- suite ---

expect {
  resource_status = "READY"
  current_state   = { ip_block = "203.0.113.0/28", location = { region = "GRA11" } }
}
