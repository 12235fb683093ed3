variable "service_name" {}

resource "ovh_cloud_project_storage_replication_job" "catch_up" {
  service_name   = var.service_name
  region_name    = "GRA"
  container_name = ovh_cloud_project_storage.photos.name
}

resource "ovh_cloud_project_storage" "photos" {
  service_name = var.service_name
  region_name  = "GRA"
  name         = "photos"
  versioning   = { status = "enabled" }

  replication = {
    rules = [{
      id                        = "offsite"
      status                    = "enabled"
      priority                  = 1
      delete_marker_replication = "disabled"
      destination               = { name = ovh_cloud_project_storage.copies.name, region = "SBG" }
    }]
  }
}

resource "ovh_cloud_project_storage" "copies" {
  service_name = var.service_name
  region_name  = "SBG"
  name         = "copies"
  versioning   = { status = "enabled" }
}

# --- suite ---

suite {
  exempt = {
    "deleted" = "It exists only in state."
  }
}
