variable "host" {
  type = string
}

resource "openstack_compute_aggregate_v2" "fast" {
  name     = "fast-disks"
  hosts    = [var.host]
  metadata = { ssd = "true" }
}

# --- suite ---

data "openstack_compute_aggregate_v2" "found" {
  name       = openstack_compute_aggregate_v2.fast.name
  depends_on = [openstack_compute_aggregate_v2.fast]

  lifecycle {
    postcondition {
      condition     = self.metadata == openstack_compute_aggregate_v2.fast.metadata
      error_message = "It did not find what was made."
    }
  }
}

after {
  name     = "fast-disks-spare"
  hosts    = []
  metadata = { nvme = "true" }
}

refused "as `zone`" {
  metadata = { availability_zone = "spare" }
}

suite {
  login  = "admin"
  unique = ["fast-disks"]
}
