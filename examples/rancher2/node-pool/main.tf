# A pool of RKE1 workers on Linode, for Rancher 2.11 or older.

terraform {
  required_providers {
    rancher2 = {
      source = "rancher/rancher2"
    }
  }
}

# Reads RANCHER_URL and RANCHER_TOKEN_KEY.
provider "rancher2" {}

variable "cluster_id" {
  description = "The RKE1 cluster that the pool joins."
  type        = string
}

variable "linode_token" {
  type      = string
  sensitive = true
}

resource "rancher2_cloud_credential" "linode" {
  name = "linode"

  linode_credential_config {
    token = var.linode_token
  }
}

resource "rancher2_node_template" "worker" {
  name                = "worker"
  cloud_credential_id = rancher2_cloud_credential.linode.id

  linode_config {
    region            = "fr-par"
    image             = "linode/ubuntu24.04"
    create_private_ip = true
  }
}

resource "rancher2_node_pool" "workers" {
  cluster_id       = var.cluster_id
  name             = "workers"
  hostname_prefix  = "worker-"
  node_template_id = rancher2_node_template.worker.id
  quantity         = 3
  worker           = true
}
