variable "project_id" {
  type = string
}

resource "openstack_identity_limit_v3" "analytics" {
  project_id     = var.project_id
  service_id     = openstack_identity_registered_limit_v3.series.service_id
  resource_name  = "series"
  resource_limit = 5000
}

resource "openstack_identity_registered_limit_v3" "series" {
  service_id    = openstack_identity_service_v3.metrics.id
  resource_name = "series"
  default_limit = 1000
}

resource "openstack_identity_service_v3" "metrics" {
  name    = "metrics"
  type    = "metric"
  enabled = false
}

# --- suite ---

after {
  description    = "For the year-end reports"
  resource_limit = -1
}

after "replace" {
  resource_limit = 0
}

suite {
  login  = "admin"
  unique = ["metrics"]
}
