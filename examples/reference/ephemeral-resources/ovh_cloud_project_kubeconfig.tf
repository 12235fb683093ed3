variable "service_name" {}

ephemeral "ovh_cloud_project_kubeconfig" "shop" {
  service_name = var.service_name
  kube_id      = "d1f84a27-0b6c-4e39-95a2-3c7e8f5b1d60"
}

locals {
  # For the settings of the kubernetes or helm provider.
  kubernetes = {
    host                   = ephemeral.ovh_cloud_project_kubeconfig.shop.host
    cluster_ca_certificate = base64decode(ephemeral.ovh_cloud_project_kubeconfig.shop.cluster_ca_certificate)
    client_certificate     = base64decode(ephemeral.ovh_cloud_project_kubeconfig.shop.client_certificate)
    client_key             = base64decode(ephemeral.ovh_cloud_project_kubeconfig.shop.client_key)
  }
}
