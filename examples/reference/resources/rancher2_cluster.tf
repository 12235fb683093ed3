variable "aws_access_key" {
  type = string
}

variable "aws_secret_key" {
  type      = string
  sensitive = true
}

# Rancher creates this one on EKS.
resource "rancher2_cluster" "hosted" {
  name        = "checkout"
  description = "The shop's checkout"
  labels      = { team = "shop" }
  annotations = { contact = "ops@example.com" }

  eks_config_v2 {
    cloud_credential_id = rancher2_cloud_credential.eks.id
    region              = "eu-west-3"
    kubernetes_version  = "1.32"
    public_access       = true
    logging_types       = ["api", "audit"]

    node_groups {
      name          = "general"
      instance_type = "m7i.large"
      desired_size  = 3
      max_size      = 6
    }
  }

  agent_env_vars {
    name  = "HTTPS_PROXY"
    value = "http://proxy.example.com:3128"
  }

  cluster_agent_deployment_customization {
    append_tolerations {
      key   = "dedicated"
      value = "platform"
    }

    override_resource_requirements {
      cpu_request  = "250m"
      memory_limit = "1Gi"
    }
  }
}

resource "rancher2_cloud_credential" "eks" {
  name = "eks"

  amazonec2_credential_config {
    access_key = var.aws_access_key
    secret_key = var.aws_secret_key
  }
}

# This one exists already, and joins once the command has been run against it.
resource "rancher2_cluster" "imported" {
  name = "warehouse"
}

output "warehouse_import_command" {
  value     = rancher2_cluster.imported.cluster_registration_token[0].command
  sensitive = true
}

# --- suite ---

after {
  name                  = "payments"
  description           = "The shop's payments"
  labels                = { team = "payments" }
  annotations           = { owner = "platform" }
  desired_agent_image   = "registry.example.com/rancher-agent:v2.13.1"
  enable_network_policy = true
  fleet_workspace_name  = "fleet-shop"
  agent_env_vars        = null

  default_pod_security_admission_configuration_template_name = "rancher-restricted"

  eks_config_v2 {
    cloud_credential_id = rancher2_cloud_credential.eks.id
    region              = "eu-west-3"
    kubernetes_version  = "1.33"
    public_access       = true
    private_access      = true
    tags                = { cost = "shop" }

    node_groups {
      name          = "general"
      instance_type = "m7i.large"
      desired_size  = 4
      max_size      = 6
      labels        = { tier = "web" }
    }

    node_groups {
      name = "batch"

      launch_template {
        id      = "lt-0abc"
        name    = "batch"
        version = 2
      }
    }
  }

  cluster_agent_deployment_customization {
    override_resource_requirements {
      cpu_request = "500m"
    }
  }

  fleet_agent_deployment_customization {
    append_tolerations {
      key      = "dedicated"
      operator = "Exists"
    }
  }
}

after "replace" {
  windows_prefered_cluster = true
}

refused "end of life" {
  cluster_template_id = "cattle-global-data:ct-x7k2p"
}

refused "is for imported clusters" {
  imported_config {
    private_registry_url = "registry.example.com"
  }
}

suite {
  exempt = {
    "import.kube_config"                 = "Each kubeconfig has a token of its own."
    "drift.cluster_template_id"          = "Rancher 2.12 dropped the field, so the recorded value stays."
    "drift.cluster_template_revision_id" = "The same."
  }
}
