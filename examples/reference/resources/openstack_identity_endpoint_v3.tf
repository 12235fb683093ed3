resource "openstack_identity_endpoint_v3" "metrics" {
  name            = "metrics"
  service_id      = openstack_identity_service_v3.metrics.id
  endpoint_region = "RegionOne"
  url             = "https://metrics.example.com/v1"
}

resource "openstack_identity_service_v3" "metrics" {
  name    = "metrics"
  type    = "metric"
  enabled = false
}

# --- suite ---

data "openstack_identity_endpoint_v3" "found" {
  service_name = openstack_identity_endpoint_v3.metrics.service_name
  interface    = openstack_identity_endpoint_v3.metrics.interface

  lifecycle {
    postcondition {
      condition     = self.id == openstack_identity_endpoint_v3.metrics.id && self.service_type == "metric"
      error_message = "It did not find what was made."
    }
  }
}

after {
  name      = "inside"
  interface = "internal"
  url       = "https://metrics.example.net/v1"
}

suite {
  login  = "admin"
  unique = ["metrics"]
}
