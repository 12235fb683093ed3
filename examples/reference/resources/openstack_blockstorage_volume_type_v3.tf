resource "openstack_blockstorage_volume_type_v3" "shared" {
  name        = "shared-ssd"
  description = "For clustered file systems"
  is_public   = true

  extra_specs = {
    volume_backend_name = "ssd"
    multiattach         = "<is> True"
  }
}

# --- suite ---

after {
  description = "For databases"
  extra_specs = { volume_backend_name = "nvme", "capabilities:thin" = "<is> True" }
}

after {
  name      = "shared-ssd-2"
  is_public = false
}

suite {
  login  = "admin"
  unique = ["shared-ssd"]

  exempt = {
    "changes.description" = "The old SDK takes an empty text for \"not set\", which leaves the server's value."
  }
}
