variable "service_name" {}

data "ovh_cloud_quota" "gravelines" {
  service_name = var.service_name
  region       = "GRA11"
}

# --- suite ---

expect {
  regions       = [{ region = "GRA11", profile = "default" }]
  current_state = { regions = [{ compute = { cores = { limit = 20, used = 0 } } }] }
}
