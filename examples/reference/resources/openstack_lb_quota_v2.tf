variable "project_id" {
  type = string
}

resource "openstack_lb_quota_v2" "analytics" {
  project_id   = var.project_id
  loadbalancer = 50
  listener     = 200
}

# --- suite ---

after {
  loadbalancer   = 60
  listener       = -1
  health_monitor = 70
  l7_policy      = 80
  l7_rule        = 90
}

suite {
  login = "admin"

  exempt = {
    "deleted" = "A destroy leaves the quotas as they are, as upstream's does."
  }
}
