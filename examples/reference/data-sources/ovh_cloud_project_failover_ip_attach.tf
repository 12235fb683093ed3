variable "service_name" {}

data "ovh_cloud_project_failover_ip_attach" "shop" {
  service_name = var.service_name
  ip           = "203.0.113.77"
}

# --- suite ---

expect {
  block   = "203.0.113.77/32"
  geo_loc = "FR"
}
