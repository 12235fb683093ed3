variable "service_name" {}

data "ovh_cloud_project_storages" "gravelines" {
  service_name = var.service_name
  region_name  = "GRA"
}

# --- suite ---

resource "ovh_cloud_project_storage" "invoices" {
  service_name = var.service_name
  region_name  = "GRA"
  name         = "invoices"
}

expect {
  containers = [{ name = "invoices", objects_count = 0 }]
}
