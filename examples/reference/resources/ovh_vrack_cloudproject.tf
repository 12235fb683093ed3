variable "service_name" {}

resource "ovh_vrack_cloudproject" "shop" {
  service_name = "pn-10042"
  project_id   = var.service_name
}

# --- suite ---

after "replace" {
  service_name = "pn-10043"
}
