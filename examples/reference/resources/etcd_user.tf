variable "shop_password" {
  type      = string
  ephemeral = true
}

resource "etcd_role" "orders" {
  name = "orders"
}

resource "etcd_user" "shop" {
  username            = "shop"
  password_wo         = var.shop_password
  password_wo_version = 1
  roles               = [etcd_role.orders.name]
}

# --- suite ---

resource "etcd_role" "stock" {
  name = "stock"
}

after {
  roles = [etcd_role.stock.name]
}

after {
  password_wo_version = 2
  roles               = []
}

after "replace" {
  username = "store"
}

rival {
  roles = [etcd_role.orders.name, "root"]
}
