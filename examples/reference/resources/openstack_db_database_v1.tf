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

after "replace" {
  name = "invoices"
}
