variable "service_name" {}

resource "ovh_cloud_project_region" "singapore" {
  service_name = var.service_name
  region       = "SGP1"
}

# --- suite ---

after "replace" {
  region = "SYD1"
}

suite {
  exempt = {
    "deleted" = "A region cannot be disabled."
  }
}
