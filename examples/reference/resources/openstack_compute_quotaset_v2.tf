variable "project_id" {
  type = string
}

resource "openstack_compute_quotaset_v2" "analytics" {
  project_id = var.project_id
  instances  = 400
  cores      = 1600
}

# --- suite ---

data "openstack_compute_quotaset_v2" "found" {
  project_id = openstack_compute_quotaset_v2.analytics.project_id
  depends_on = [openstack_compute_quotaset_v2.analytics]

  lifecycle {
    postcondition {
      condition     = self.id == openstack_compute_quotaset_v2.analytics.id && self.cores == openstack_compute_quotaset_v2.analytics.cores
      error_message = "It did not find what was made."
    }
  }
}

after {
  instances      = 500
  cores          = -1
  ram            = 1024000
  injected_files = 0
}

suite {
  login = "admin"

  exempt = {
    "deleted" = "A destroy leaves the quotas as they are, as upstream's does."
  }
}
