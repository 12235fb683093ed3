variable "service_name" {}

data "ovh_cloud_project_volume" "data" {
  service_name = var.service_name
  region_name  = "GRA11"
  volume_id    = "9d2f6c81-4e07-4a53-b9c6-1f8a7e30d5b2"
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

instead {
  service_name = var.service_name
  region_name  = "GRA11"
  volume_id    = ovh_cloud_project_volume.data.id
}

expect {
  name = "data"
  size = 10
}
