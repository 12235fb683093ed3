variable "service_name" {}

data "ovh_cloud_project_region" "paris" {
  service_name = var.service_name
  name         = "EU-WEST-PAR"
}

# --- suite ---

expect {
  id                 = "${var.service_name}_EU-WEST-PAR"
  type               = "region-3-az"
  availability_zones = ["eu-west-par-a", "eu-west-par-b", "eu-west-par-c"]
}
