resource "rancher2_feature" "storage_drivers" {
  name  = "unsupported-storage-drivers"
  value = true
}

# --- suite ---

after {
  value  = false
  labels = { team = "shop" }
}

rival {
  annotations = { owner = "storage" }
}

suite {
  exempt = {
    "deleted" = "A flag cannot be deleted, and destroying the resource leaves it as it is."
  }
}
