variable "database_password" {
  type      = string
  sensitive = true
}

resource "openstack_keymanager_container_v1" "shop" {
  name = "shop"
  type = "generic"

  secret_refs {
    name       = "password"
    secret_ref = openstack_keymanager_secret_v1.database.secret_ref
  }
}

resource "openstack_keymanager_secret_v1" "database" {
  name                 = "database"
  payload              = var.database_password
  payload_content_type = "text/plain"
}

# --- suite ---

variable "user_id" {
  type = string
}

resource "openstack_keymanager_secret_v1" "standby" {
  name                 = "standby"
  payload              = var.database_password
  payload_content_type = "text/plain"
}

data "openstack_keymanager_container_v1" "found" {
  name       = openstack_keymanager_container_v1.shop.name
  depends_on = [openstack_keymanager_container_v1.shop]

  lifecycle {
    postcondition {
      condition     = self.secret_refs == openstack_keymanager_container_v1.shop.secret_refs
      error_message = "It did not find what was made."
    }
  }
}

after {
  secret_refs {
    name       = "password"
    secret_ref = openstack_keymanager_secret_v1.database.secret_ref
  }

  secret_refs {
    name       = "next"
    secret_ref = openstack_keymanager_secret_v1.standby.secret_ref
  }

  acl {
    read {
      project_access = false
      users          = [var.user_id]
    }
  }
}

rival {
  secret_refs {
    name       = "password"
    secret_ref = openstack_keymanager_secret_v1.database.secret_ref
  }

  secret_refs {
    name       = "theirs"
    secret_ref = openstack_keymanager_secret_v1.standby.secret_ref
  }
}
