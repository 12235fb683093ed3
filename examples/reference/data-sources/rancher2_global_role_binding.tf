data "rancher2_global_role_binding" "operators" {
  name = "operators"
}
