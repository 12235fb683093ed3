variable "cluster_id" {
  type = string
}

resource "rancher2_cluster_role_template_binding" "operators" {
  name               = "operators"
  cluster_id         = var.cluster_id
  role_template_id   = "cluster-owner"
  group_principal_id = "github_team://4711"
  labels             = { team = "platform" }
  annotations        = { contact = "ops@example.com" }
}

# --- suite ---

after {
  labels      = { team = "shop" }
  annotations = { owner = "platform" }
}

after "replace" {
  role_template_id = "cluster-member"
}

rival {
  labels = { team = "night" }
}

refused "Cannot reference context [project]" {
  role_template_id = "read-only"
}
