# With no password, root logs in with a certificate whose common name is "root".
resource "etcd_user" "root" {
  username = "root"
  roles    = ["root"]
}

resource "etcd_auth" "cluster" {
  enabled    = true
  depends_on = [etcd_user.root]
}
