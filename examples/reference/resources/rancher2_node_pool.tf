resource "rancher2_node_pool" "batch" {
  cluster_id          = "c-4m9tq"
  name                = "batch"
  hostname_prefix     = "batch-"
  node_template_id    = "cattle-global-nt:nt-b8w5z"
  quantity            = 3
  worker              = true
  drain_before_delete = true

  node_taints {
    key   = "workload"
    value = "batch"
  }
}
