ephemeral "rancher2_kubeconfig" "local" {
  cluster_id = "local"
}

locals {
  # For the settings of the kubernetes or helm provider.
  kubernetes = {
    host                   = ephemeral.rancher2_kubeconfig.local.host
    token                  = ephemeral.rancher2_kubeconfig.local.token
    cluster_ca_certificate = ephemeral.rancher2_kubeconfig.local.cluster_ca_certificate
  }
}
