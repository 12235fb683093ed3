variable "database_password" {
  type      = string
  sensitive = true
}

resource "openstack_db_instance_v1" "shop" {
  name        = "shop"
  flavor_id   = "2"
  size        = 5
  volume_type = "__DEFAULT__"

  datastore {
    type    = "mysql"
    version = "8.4"
  }

  database {
    name = "orders"
  }

  user {
    name      = "web"
    password  = var.database_password
    databases = ["orders"]
  }
}

# --- suite ---

resource "openstack_db_configuration_v1" "busy" {
  name        = "busy"
  description = "For many clients"

  datastore {
    type    = "mysql"
    version = "8.4"
  }

  configuration {
    name  = "max_connections"
    value = 500
  }
}

resource "openstack_db_configuration_v1" "idle" {
  name        = "idle"
  description = "For many clients"

  datastore {
    type    = "mysql"
    version = "8.4"
  }

  configuration {
    name  = "max_connections"
    value = 50
  }
}

after {
  configuration_id = openstack_db_configuration_v1.busy.id
}

rival {
  configuration_id = openstack_db_configuration_v1.idle.id
}

suite {
  exempt = { "generated" = "Trove does not show again all that it was made from." }
}
