variable "service_name" {}

resource "ovh_cloud_project_volume" "data" {
  service_name = var.service_name
  region_name  = "GRA11"
  name         = "data"
  description  = "Orders and stock"
  size         = 10
  type         = "classic"
}

resource "ovh_cloud_project_volume_backup" "data" {
  service_name = var.service_name
  region_name  = "GRA11"
  volume_id    = ovh_cloud_project_volume.data.id
  name         = "before-upgrade"
}

# --- suite ---

after "replace" {
  name = "after-upgrade"
}
