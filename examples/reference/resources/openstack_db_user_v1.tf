variable "database_password" {
  type      = string
  sensitive = true
}

resource "openstack_db_user_v1" "web" {
  instance_id = openstack_db_instance_v1.shop.id
  name        = "web"
  password    = var.database_password
  databases   = [openstack_db_database_v1.orders.name]
}

resource "openstack_db_database_v1" "orders" {
  instance_id = openstack_db_instance_v1.shop.id
  name        = "orders"
}

resource "openstack_db_instance_v1" "shop" {
  name      = "shop"
  flavor_id = "2"
  size      = 5

  datastore {
    type    = "mysql"
    version = "8.4"
  }
}

# --- suite ---

resource "openstack_db_database_v1" "invoices" {
  instance_id = openstack_db_instance_v1.shop.id
  name        = "invoices"
}

resource "openstack_db_database_v1" "audit" {
  instance_id = openstack_db_instance_v1.shop.id
  name        = "audit"
}

after {
  databases = [openstack_db_database_v1.invoices.name]
}

rival {
  databases = [openstack_db_database_v1.audit.name]
}

after "replace" {
  host = "192.0.2.7"
}

suite {
  exempt = {
    "generated" = "Trove does not show again all that it was made from."
  }
}
