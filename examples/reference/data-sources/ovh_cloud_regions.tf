variable "service_name" {
  type = string
}

data "ovh_cloud_regions" "all" {
  service_name = var.service_name
}

# --- suite ---

expect {
  regions = [{ name = "GRA11", datacenter_name = "GRA" }, { name = "SBG5" }, { name = "EU-WEST-PAR" }]
}
