variable "service_name" {}

data "ovh_cloud_project_volumes" "all" {
  service_name = var.service_name
  region_name  = "GRA11"
}

# --- suite ---

resource "ovh_cloud_project_volume" "data" {
  service_name = var.service_name
  region_name  = "GRA11"
  name         = "data"
  description  = "Orders and stock"
  size         = 10
  type         = "classic"
}

expect {
  volumes = [{ name = "data", size = 10 }]
}
