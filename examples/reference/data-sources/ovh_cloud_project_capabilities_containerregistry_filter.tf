variable "service_name" {}

data "ovh_cloud_project_capabilities_containerregistry_filter" "medium" {
  service_name = var.service_name
  region       = "GRA"
  plan_name    = "MEDIUM"
}

# --- suite ---

expect {
  id       = "9f728ba5-998b-4401-ab0f-000000000002"
  features = [{ vulnerability = true }]
}
