# Nodes join this one by cluster_registration_token[0].node_command.
resource "rancher2_cluster_v2" "edge" {
  name               = "edge"
  kubernetes_version = "v1.33.5+rke2r1"
  annotations        = { contact = "ops@example.com" }

  rke_config {
    machine_global_config = <<-YAML
      disable: [rke2-ingress-nginx]
      cni: "cilium"
    YAML
  }
}

# Rancher makes the machines of this one.
resource "rancher2_cluster_v2" "storefront" {
  name                         = "storefront"
  kubernetes_version           = "v1.33.5+k3s1"
  cloud_credential_secret_name = rancher2_cloud_credential.storefront.id

  rke_config {
    machine_pools {
      name               = "servers"
      quantity           = 3
      etcd_role          = true
      control_plane_role = true
      worker_role        = true

      machine_config {
        kind = rancher2_machine_config_v2.storefront.kind
        name = rancher2_machine_config_v2.storefront.name
      }
    }
  }
}

resource "rancher2_machine_config_v2" "storefront" {
  generate_name = "storefront"

  linode_config {
    instance_type = "g6-standard-4"
  }
}

resource "rancher2_cloud_credential" "storefront" {
  name = "storefront"

  linode_credential_config {
    token = var.linode_token
  }
}

variable "linode_token" {
  type      = string
  sensitive = true
}

# --- suite ---

after {
  kubernetes_version                       = "v1.34.1+rke2r1"
  labels                                   = { team = "shop" }
  enable_network_policy                    = true
  default_cluster_role_for_project_members = "projects-view"
  cloud_credential_secret_name             = rancher2_cloud_credential.storefront.id

  agent_env_vars {
    name  = "HTTPS_PROXY"
    value = "http://proxy.example.com:3128"
  }

  local_auth_endpoint {
    enabled  = true
    fqdn     = "edge.example.com"
    ca_certs = "authority"
  }

  cluster_agent_deployment_customization {
    override_affinity = jsonencode({ nodeAffinity = { requiredDuringSchedulingIgnoredDuringExecution = { nodeSelectorTerms = [{ matchExpressions = [{ key = "agents", operator = "Exists" }] }] } } })

    append_tolerations {
      key     = "agents"
      value   = "only"
      effect  = "NoExecute"
      seconds = 60
    }

    override_resource_requirements {
      cpu_limit      = "2"
      cpu_request    = "250m"
      memory_limit   = "1Gi"
      memory_request = "256Mi"
    }

    scheduling_customization {
      priority_class {
        value             = 1000
        preemption_policy = "Never"
      }

      pod_disruption_budget {
        min_available = "1"
      }
    }
  }

  fleet_agent_deployment_customization {
    append_tolerations {
      key      = "agents"
      operator = "Exists"
    }
  }

  rke_config {
    machine_global_config = "cni: cilium"
    chart_values          = "rke2-cilium: {hubble: {enabled: yes}, mtu: 1450, tunnel: null}"
    additional_manifest   = "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}"

    # A machine config would be deleted with the first of the suite's many clusters.
    machine_pools {
      name                           = "all"
      quantity                       = 3
      etcd_role                      = true
      control_plane_role             = true
      worker_role                    = true
      paused                         = true
      cloud_credential_secret_name   = rancher2_cloud_credential.storefront.id
      drain_before_delete            = true
      node_drain_timeout             = 45
      node_startup_timeout_seconds   = 3700
      unhealthy_node_timeout_seconds = 300
      max_unhealthy                  = "1"
      unhealthy_range                = "[1-2]"
      hostname_length_limit          = 15
      machine_labels                 = { disk = "fast" }
      labels                         = { pool = "all" }
      annotations                    = { note = "rack 4" }

      machine_config {
        api_version = "infrastructure.cluster.x-k8s.io/v1beta1"
        kind        = "Metal3MachineTemplate"
        name        = "rack"
      }

      rolling_update {
        max_surge       = "1"
        max_unavailable = "10%"
      }

      taints {
        key   = "edge"
        value = "true"
      }
    }

    machine_pool_defaults {
      hostname_length_limit = 40
    }

    machine_selector_config {
      config = "kubelet-arg: [max-pods=200]"

      machine_label_selector {
        match_labels = { disk = "fast" }

        match_expressions {
          key      = "zone"
          operator = "In"
          values   = ["a", "b"]
        }
      }
    }

    machine_selector_files {
      machine_label_selector {
        match_labels = { "rke.cattle.io/control-plane-role" = "true" }
      }

      file_sources {
        secret {
          name                = "audit"
          default_permissions = "0600"

          items {
            key         = "policy"
            path        = "/etc/audit.yaml"
            permissions = "0644"
            dynamic     = true
            hash        = "aGFzaA=="
          }
        }
      }

      file_sources {
        configmap {
          name = "banner"
        }
      }
    }

    registries {
      configs {
        hostname                = "mirror.example.com"
        auth_config_secret_name = "mirror-login"
        tls_secret_name         = "mirror-client"
        ca_bundle               = "authority"
        insecure                = true
      }

      mirrors {
        hostname = "quay.io"
      }

      mirrors {
        hostname  = "docker.io"
        endpoints = ["https://mirror.example.com"]
        rewrites  = { "^(.*)" = "hub/$1" }
      }
    }

    networking {
      stack_preference = "dual"
    }

    upgrade_strategy {
      control_plane_concurrency = "1"
      worker_concurrency        = "10%"

      worker_drain_options {
        force                                = true
        ignore_errors                        = true
        delete_empty_dir_data                = true
        disable_eviction                     = true
        grace_period                         = 30
        timeout                              = 120
        skip_wait_for_delete_timeout_seconds = 60
      }
    }

    etcd {
      disable_snapshots      = true
      snapshot_schedule_cron = "0 */6 * * *"
      snapshot_retention     = 8

      s3_config {
        endpoint              = "s3.example.com"
        bucket                = "snapshots"
        folder                = "edge"
        region                = "eu"
        cloud_credential_name = rancher2_cloud_credential.storefront.id
        endpoint_ca           = "authority"
        skip_ssl_verify       = true
      }
    }

    etcd_snapshot_create {
      generation = 1
    }

    etcd_snapshot_restore {
      name               = "edge-nightly"
      generation         = 1
      restore_rke_config = "none"
    }

    rotate_certificates {
      generation = 1
      services   = ["api-server", "etcd"]
    }
  }
}

after "replace" {
  name = "depot"
}

spelled {
  rke_config {
    machine_global_config = "{\"cni\": \"cilium\", \"disable\": [\"rke2-ingress-nginx\"]}"
  }
}

refused "is not valid YAML" {
  rke_config {
    chart_values = "a: ["
  }
}

refused "Rancher takes one `data_directories` block" {
  rke_config {
    data_directories {
      k8s_distro = "/a"
    }

    data_directories {
      provisioning = "/b"
    }
  }
}

suite {
  exempt = {
    "import.kube_config"                        = "Rancher never gives a kubeconfig's token again, so an import makes a new one."
    "drift.rke_config.machine_pools.machine_os" = "To Rancher, none is Linux."
  }
}
