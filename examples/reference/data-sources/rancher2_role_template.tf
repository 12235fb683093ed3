data "rancher2_role_template" "owner" {
  name    = "Cluster Owner"
  context = "cluster"
}
