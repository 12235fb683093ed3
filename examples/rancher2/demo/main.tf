# From a Rancher that has just been installed to an RKE2 cluster on Linode.

terraform {
  required_providers {
    rancher2 = {
      source = "rancher/rancher2"
    }
  }
}

variable "rancher_url" {
  type = string
}

variable "linode_token" {
  type      = string
  sensitive = true
}

variable "servers" {
  type    = number
  default = 3
}

variable "worker_type" {
  type    = string
  default = "g6-standard-4"
}

provider "rancher2" {
  alias     = "first_login"
  api_url   = var.rancher_url
  bootstrap = true
}

resource "rancher2_bootstrap" "admin" {
  provider = rancher2.first_login
}

provider "rancher2" {
  api_url   = rancher2_bootstrap.admin.url
  token_key = rancher2_bootstrap.admin.token
}

resource "rancher2_cloud_credential" "linode" {
  name = "linode"

  linode_credential_config {
    token = var.linode_token
  }
}

resource "rancher2_machine_config_v2" "server" {
  generate_name = "server"

  linode_config {
    instance_type = "g6-standard-2"
  }
}

resource "rancher2_machine_config_v2" "worker" {
  generate_name = "worker"

  linode_config {
    instance_type = var.worker_type
  }
}

resource "rancher2_cluster_v2" "shop" {
  name                         = "shop"
  kubernetes_version           = "v1.33.5+rke2r1"
  cloud_credential_secret_name = rancher2_cloud_credential.linode.id

  rke_config {
    machine_global_config = yamlencode({ cni = "cilium" })

    machine_pools {
      name               = "servers"
      quantity           = var.servers
      etcd_role          = true
      control_plane_role = true

      machine_config {
        kind = rancher2_machine_config_v2.server.kind
        name = rancher2_machine_config_v2.server.name
      }
    }

    machine_pools {
      name        = "workers"
      quantity    = 2
      worker_role = true

      machine_config {
        kind = rancher2_machine_config_v2.worker.kind
        name = rancher2_machine_config_v2.worker.name
      }
    }
  }
}

output "cluster_id" {
  value = rancher2_cluster_v2.shop.cluster_v1_id
}
