variable "database_password" {
  type      = string
  sensitive = true
}

resource "openstack_keymanager_secret_v1" "database" {
  name                 = "database"
  payload              = var.database_password
  payload_content_type = "text/plain"
  metadata             = { owner = "shop" }
}

# --- suite ---

variable "user_id" {
  type = string
}

data "openstack_keymanager_secret_v1" "found" {
  name              = openstack_keymanager_secret_v1.database.name
  created_at_filter = "gt:2020-01-01T00:00:00Z"
  depends_on        = [openstack_keymanager_secret_v1.database]

  lifecycle {
    postcondition {
      condition     = self.payload == var.database_password && self.id == openstack_keymanager_secret_v1.database.id
      error_message = "It did not find what was made."
    }
  }
}

after {
  metadata = { owner = "billing", tier = "gold" }

  acl {
    read {
      project_access = false
      users          = [var.user_id]
    }
  }
}

rival {
  metadata = { owner = "audit" }
}

after "replace" {
  payload                  = "AAEC/w=="
  payload_content_type     = "application/octet-stream"
  payload_content_encoding = "base64"
  expiration               = "2099-01-01T01:00:00+01:00"
}

refused "needs a `payload_content_type`" {
  payload_content_type = null
}

suite {
  unique = ["database"]

  exempt = {
    "drift.metadata" = "It names only what must be there. What others add shows in `all_metadata`."
  }
}
