ephemeral "rancher2_token" "local" {
  cluster_id  = "local"
  description = "For one run"
}

locals {
  # For the kubernetes or helm provider's settings.
  kubernetes_token = ephemeral.rancher2_token.local.token
}
