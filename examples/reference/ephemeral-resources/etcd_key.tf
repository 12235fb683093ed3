ephemeral "etcd_key" "password" {
  key = "/secrets/shop"
}

resource "etcd_user" "shop" {
  username            = "shop"
  password_wo         = ephemeral.etcd_key.password.value
  password_wo_version = 1
}
