resource "etcd_synchronized_directory" "alert_rules" {
  directory  = "${path.module}/rules"
  key_prefix = "/monitoring/rules/"
  source     = "directory"
  recurrence = "onchange"
}

# --- suite ---

after {
  files_permission     = "0640"
  directory_permission = "0750"
}

after {
  recurrence = "once"
}

after "replace" {
  key_prefix = "/monitoring/alerts/"
}

suite {
  files     = { "rules/disk.yml" = "full", "rules/shop/orders.yml" = "late" }
  import_id = jsonencode({ KeyPrefix = self.key_prefix, Directory = self.directory, Source = self.source })
  exempt = {
    deleted = "A destroy leaves the copy."
    rival   = "A copy is made to overwrite what its destination holds."
  }
}
