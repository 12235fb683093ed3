resource "rancher2_global_role" "auditor" {
  name                    = "Auditor"
  description             = "Sees users and every cluster"
  inherited_cluster_roles = ["cluster-member"]
  annotations             = { contact = "ops@example.com" }
  labels                  = { team = "platform" }

  rules {
    api_groups = ["management.cattle.io"]
    resources  = ["users", "globalrolebindings"]
    verbs      = ["get", "list", "watch"]
  }
}

# --- suite ---

after {
  name                    = "Settings reader"
  description             = "Sees settings"
  inherited_cluster_roles = null
  labels                  = { team = "shop" }
  annotations             = { owner = "platform" }

  rules {
    api_groups = ["management.cattle.io"]
    resources  = ["settings"]
    verbs      = ["get"]
  }
}

after {
  new_user_default = true
}

suite {
  exempt = { "changes.description" = "As upstream, an empty text leaves the value as it is." }
}
