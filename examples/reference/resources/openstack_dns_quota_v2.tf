variable "project_id" {
  type = string
}

resource "openstack_dns_quota_v2" "analytics" {
  project_id      = var.project_id
  zones           = 50
  zone_recordsets = 2000
}

# --- suite ---

after {
  zones             = 60
  zone_recordsets   = -1
  recordset_records = 40
}

suite {
  login = "admin"

  exempt = {
    "deleted" = "A destroy leaves the quotas as they are, as upstream's does."
  }
}
