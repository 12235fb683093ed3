variable "project_id" {
  type = string
}

resource "openstack_networking_quota_v2" "analytics" {
  project_id = var.project_id
  network    = 200
  floatingip = 50
}

# --- suite ---

data "openstack_networking_quota_v2" "found" {
  project_id = openstack_networking_quota_v2.analytics.project_id
  depends_on = [openstack_networking_quota_v2.analytics]

  lifecycle {
    postcondition {
      condition     = self.id == openstack_networking_quota_v2.analytics.id && self.network == openstack_networking_quota_v2.analytics.network
      error_message = "It did not find what was made."
    }
  }
}

after {
  network     = 300
  floatingip  = -1
  rbac_policy = 0
  subnetpool  = 40
}

suite {
  login = "admin"

  exempt = {
    "deleted" = "A destroy leaves the quotas as they are, as upstream's does."
  }
}
