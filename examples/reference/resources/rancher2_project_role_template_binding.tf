variable "project_id" {
  type = string
}

resource "rancher2_project_role_template_binding" "developer" {
  name              = "developer"
  project_id        = var.project_id
  role_template_id  = "project-member"
  user_principal_id = "github_user://1234"
  labels            = { team = "platform" }
  annotations       = { contact = "ops@example.com" }
}

# --- suite ---

after {
  labels      = { team = "shop" }
  annotations = { owner = "platform" }
}

after "replace" {
  role_template_id = "read-only"
}

rival {
  labels = { team = "night" }
}

refused "not found" {
  role_template_id = "no-such-role"
}
