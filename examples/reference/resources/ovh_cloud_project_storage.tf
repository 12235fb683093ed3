variable "service_name" {}

resource "ovh_cloud_project_storage" "invoices" {
  service_name = var.service_name
  region_name  = "GRA"
  name         = "invoices"
  versioning   = { status = "enabled" }
  tags         = { team = "billing" }

  object_lock = {
    status = "enabled"
    rule   = { mode = "governance", period = "P14D" }
  }
}

# --- suite ---

resource "ovh_cloud_project_storage" "spare" {
  service_name = var.service_name
  region_name  = "SBG"
  name         = "spare"
  versioning   = { status = "enabled" }
}

after {
  tags        = { team = "finance" }
  encryption  = { sse_algorithm = "AES256" }
  object_lock = { status = "enabled", rule = { mode = "governance", period = "P30D" } }

  replication = {
    rules = [{
      id                        = "offsite"
      status                    = "enabled"
      priority                  = 1
      delete_marker_replication = "disabled"
      filter                    = { prefix = "2030/" }
      destination               = { name = ovh_cloud_project_storage.spare.name, region = "SBG" }
    }]
  }
}

rival {
  tags = { team = "sales" }
}

after "replace" {
  object_lock = { status = "disabled" }
}

suite {
  exempt = {
    "changes.object_lock" = "A setting that is left out is kept, so that leaving it out never replaces the bucket."
    "changes.versioning"  = "A setting that is left out is kept, as it is upstream."
    "drift.hide_objects"  = "It only chooses what `objects` shows."
    "drift.limit"         = "It only chooses what `objects` shows."
    "drift.marker"        = "It only chooses what `objects` shows."
    "drift.prefix"        = "It only chooses what `objects` shows."

    "drift.replication.rules.destination.remove_on_main_bucket_deletion" = "It only steers the delete."
  }
}
