data "rancher2_global_role" "admin" {
  name = "Admin"
}
