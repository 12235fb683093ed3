data "rancher2_principal" "operators" {
  name = "operators"
  type = "group"
}
