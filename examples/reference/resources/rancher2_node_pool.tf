variable "cluster_id" {
  type = string
}

resource "rancher2_node_pool" "batch" {
  cluster_id          = var.cluster_id
  name                = "batch"
  hostname_prefix     = "batch-"
  node_template_id    = rancher2_node_template.small.id
  quantity            = 3
  worker              = true
  drain_before_delete = true
  labels              = { team = "platform" }
  annotations         = { contact = "ops@example.com" }

  node_taints {
    key   = "workload"
    value = "batch"
  }
}

resource "rancher2_node_template" "small" {
  name = "small"

  linode_config {
    instance_type = "g6-standard-2"
  }
}

# --- suite ---

resource "rancher2_node_template" "large" {
  name = "large"

  linode_config {
    instance_type = "g6-standard-8"
  }
}

after {
  hostname_prefix             = "night-"
  node_template_id            = rancher2_node_template.large.id
  quantity                    = 5
  control_plane               = true
  etcd                        = true
  drain_before_delete         = false
  delete_not_ready_after_secs = 300
  labels                      = { team = "shop" }
  annotations                 = { owner = "platform" }
  node_taints                 = null
}

after "replace" {
  name = "night"
}

suite {
  login = "2.11"
}
