variable "cluster_id" {
  type = string
}

resource "rancher2_project" "shop" {
  cluster_id = var.cluster_id
  name       = "shop"

  resource_quota {
    project_limit {
      limits_cpu    = "8"
      limits_memory = "16Gi"
    }
    namespace_default_limit {
      limits_cpu    = "2"
      limits_memory = "4Gi"
    }
  }

  container_resource_limit {
    limits_cpu    = "500m"
    limits_memory = "512Mi"
  }

  labels      = { tier = "production" }
  annotations = { contact = "ops@example.com" }
}

# --- suite ---

after {
  name        = "web shop"
  description = "The shop and its databases"
  labels      = { team = "shop" }

  resource_quota {
    project_limit {
      limits_cpu = "12"
      pods       = "100"
    }
    namespace_default_limit {
      limits_cpu = "2"
      pods       = "20"
    }
  }

  container_resource_limit {
    limits_cpu = "1"
  }
}

after {
  resource_quota           = null
  container_resource_limit = null
}

refused "does not have all fields" {
  resource_quota {
    project_limit {
      pods = "100"
    }
    namespace_default_limit {
      secrets = "20"
    }
  }
}
