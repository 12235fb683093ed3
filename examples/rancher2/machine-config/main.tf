# What an RKE2 or K3s machine pool on Linode needs. The token stays out of state and plan files.

terraform {
  required_providers {
    rancher2 = {
      source = "rancher/rancher2"
    }
  }
}

# Reads RANCHER_URL and RANCHER_TOKEN_KEY.
provider "rancher2" {}

variable "linode_token" {
  type      = string
  ephemeral = true
}

resource "rancher2_cloud_credential" "linode" {
  name = "linode"

  linode_credential_config {
    token_wo         = var.linode_token
    token_wo_version = 1 # Raise it to send a new token.
  }
}

resource "rancher2_machine_config_v2" "worker" {
  generate_name = "worker"

  linode_config {
    region            = "fr-par"
    image             = "linode/ubuntu24.04"
    create_private_ip = true
  }
}

output "machine_pool" {
  description = "The references that a cluster's machine pool takes."
  value = {
    cloud_credential_secret_name = rancher2_cloud_credential.linode.id
    kind                         = rancher2_machine_config_v2.worker.kind
    name                         = rancher2_machine_config_v2.worker.name
  }
}
