variable "service_name" {}

resource "ovh_cloud_project_volume" "data" {
  service_name = var.service_name
  region_name  = "GRA11"
  name         = "data"
  description  = "Orders and stock"
  size         = 10
  type         = "classic"
}

# --- suite ---

after {
  name        = "orders"
  description = "Orders"
}

after {
  size = 20
}

after "replace" {
  type = "high-speed"
}
