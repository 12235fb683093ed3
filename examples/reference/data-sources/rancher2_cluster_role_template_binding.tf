data "rancher2_cluster_role_template_binding" "operators" {
  cluster_id = "c-4m9tq"
  name       = "operators"
}
