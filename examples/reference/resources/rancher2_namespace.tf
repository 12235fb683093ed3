variable "cluster_id" {
  type = string
}

resource "rancher2_project" "billing" {
  cluster_id = var.cluster_id
  name       = "billing"

  resource_quota {
    project_limit {
      pods = "100"
    }
    namespace_default_limit {
      pods = "10"
    }
  }
}

resource "rancher2_namespace" "invoices" {
  project_id  = rancher2_project.billing.id
  name        = "invoices"
  description = "Renders and sends invoices"

  resource_quota {
    limit {
      pods = "40"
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
  description = "Renders invoices"
  labels      = { team = "billing" }

  resource_quota {
    limit {
      pods = "50"
    }
  }

  container_resource_limit {
    limits_cpu = "1"
  }
}

after {
  container_resource_limit = null
}

after "replace" {
  name = "receipts"
}

suite {
  import_id = "${self.project_id}.${self.id}"
}
