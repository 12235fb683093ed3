variable "service_name" {}

data "ovh_cloud_project_capabilities_containerregistry" "all" {
  service_name = var.service_name
}

# --- suite ---

expect {
  result = [{ region_name = "GRA" }, { region_name = "DE" }]
}
