resource "rancher2_role_template" "log_reader" {
  name              = "Log reader"
  description       = "Reads the logs of a project's pods"
  context           = "project"
  default_role      = true
  role_template_ids = ["read-only"]
  labels            = { team = "platform" }
  annotations       = { contact = "ops@example.com" }

  rules {
    api_groups = [""]
    resources  = ["pods", "pods/log"]
    verbs      = ["get", "list"]
  }
}

# --- suite ---

after {
  name              = "Health reader"
  description       = "Reads a cluster's health"
  context           = "cluster"
  administrative    = true
  hidden            = true
  locked            = true
  role_template_ids = []
  labels            = { team = "shop" }
  annotations       = { owner = "platform" }

  rules {
    non_resource_urls = ["/healthz"]
    verbs             = ["get"]
  }

  rules {
    api_groups     = [""]
    resources      = ["configmaps"]
    resource_names = ["status"]
    verbs          = ["get"]
  }
}

after {
  default_role = false
  external     = true

  external_rules {
    api_groups = ["monitoring.coreos.com"]
    resources  = ["*"]
    verbs      = ["get"]
  }
}

refused "can be administrative" {
  administrative = true
}

suite {
  exempt = { "changes.description" = "As upstream, an empty text leaves the value as it is." }
}
