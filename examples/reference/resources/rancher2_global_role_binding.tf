resource "rancher2_global_role_binding" "operators" {
  global_role_id     = "admin"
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
  name           = "operators"
  global_role_id = "user"
}

rival {
  labels = { team = "night" }
}
