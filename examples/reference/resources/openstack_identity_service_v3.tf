resource "openstack_identity_service_v3" "metrics" {
  name    = "metrics"
  type    = "metric"
  enabled = false
}

# --- suite ---

data "openstack_identity_service_v3" "found" {
  name = openstack_identity_service_v3.metrics.name

  lifecycle {
    postcondition {
      condition     = self.id == openstack_identity_service_v3.metrics.id
      error_message = "It did not find what was made."
    }
  }
}

after {
  description = "Not yet announced"
  type        = "metric-v2"
}

suite {
  login  = "admin"
  unique = ["metrics"]
}
