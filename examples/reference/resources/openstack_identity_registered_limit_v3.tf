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
  description   = "Time series"
  default_limit = 0
  resource_name = "time_series"
}

suite {
  login  = "admin"
  unique = ["metrics"]
}
