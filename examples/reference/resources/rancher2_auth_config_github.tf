variable "client_secret" {
  type      = string
  sensitive = true
}

resource "rancher2_auth_config_github" "company" {
  client_id             = "Ov23li4example"
  client_secret         = var.client_secret
  access_mode           = "restricted"
  allowed_principal_ids = ["github_org://4711"]
  annotations           = { contact = "ops@example.com" }
}

# --- suite ---

after {
  hostname      = "git.example.com"
  client_secret = "a newer secret"
  labels        = { team = "platform" }
  annotations   = { owner = "platform" }
}

after {
  tls                   = false
  access_mode           = null
  allowed_principal_ids = null
}

refused "at least one allowed" {
  allowed_principal_ids = []
}

suite {
  login = "auth.github"

  exempt = {
    generated = "Rancher never returns the secrets, which are required."
  }
}
