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

# --- suite ---

after "replace" {
  description = "For the sale"
}

suite {
  exempt = { "generated" = "Trove does not show again all that it was made from." }
}
