variable "shop_password" {
  type      = string
  ephemeral = true
}

resource "etcd_user" "shop" {
  username            = "shop"
  password_wo         = var.shop_password
  password_wo_version = 1
  roles               = ["shop"]
}
