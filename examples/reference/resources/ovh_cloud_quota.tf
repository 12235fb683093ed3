variable "service_name" {}

resource "ovh_cloud_quota" "shop" {
  service_name                    = var.service_name
  prevent_automatic_quota_upgrade = true
  regions                         = [{ region = "GRA11", profile = "50vms" }]
}

# --- suite ---

after {
  regions                         = [{ region = "GRA11", profile = "100vms" }, { region = "SBG5", profile = "50vms" }]
  prevent_automatic_quota_upgrade = false
}

rival {
  regions = [{ region = "GRA11", profile = "default" }]
}

suite {
  exempt = {
    "deleted"        = "A destroy leaves the quotas as they are, as upstream's does."
    "import.regions" = "An import cannot know which regions are configured, and takes all."
    "drift.regions"  = "Every region has a profile, so only the regions in state are read."
  }
}
