variable "cluster_id" {
  type = string
}

resource "rancher2_cluster_sync" "up" {
  cluster_id = var.cluster_id
}

# What uses this is created only once the cluster is up.
output "default_project_id" {
  value = rancher2_cluster_sync.up.default_project_id
}

# --- suite ---

after {
  node_pool_ids = ["c-sim01:workers"]
}

after "replace" {
  cluster_id = "local"
}

suite {
  exempt = {
    "import.kube_config" = "Each kubeconfig has a token of its own."
    "rival"              = "It writes nothing."
    "deleted"            = "Destroying it changes nothing on the server."
  }
}
