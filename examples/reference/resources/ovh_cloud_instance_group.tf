variable "service_name" {}

resource "ovh_cloud_instance_group" "apart" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "apart"
  policy       = "ANTI_AFFINITY"
}

# --- suite ---

after "replace" {
  policy = "AFFINITY"
}
