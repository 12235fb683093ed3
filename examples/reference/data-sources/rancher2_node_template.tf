data "rancher2_node_template" "worker" {
  name = "worker"
}
