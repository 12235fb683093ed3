variable "service_name" {
  type = string
}

data "ovh_cloud_region" "paris" {
  service_name = var.service_name
  name         = "EU-WEST-PAR"
}

# --- suite ---

expect {
  status             = "ENABLED"
  availability_zones = ["eu-west-par-a", "eu-west-par-b", "eu-west-par-c"]
}
