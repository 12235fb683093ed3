data "rancher2_node_pool" "batch" {
  cluster_id = "c-4m9tq"
  name       = "batch"
}
