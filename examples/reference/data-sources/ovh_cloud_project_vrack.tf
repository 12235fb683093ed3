variable "service_name" {}

data "ovh_cloud_project_vrack" "this" {
  service_name = var.service_name
}

# --- suite ---

expect {
  id   = "pn-10042"
  name = "backbone"
}
