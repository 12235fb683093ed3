variable "client_secret" {
  type      = string
  sensitive = true
}

variable "private_key" {
  type      = string
  sensitive = true
}

resource "rancher2_auth_config_githubapp" "company" {
  app_id                = "123456"
  client_id             = "Iv23li4example"
  client_secret         = var.client_secret
  private_key           = var.private_key
  access_mode           = "restricted"
  allowed_principal_ids = ["githubapp_org://4711"]
  annotations           = { contact = "ops@example.com" }
}

# --- suite ---

after {
  hostname        = "git.example.com"
  installation_id = "98765"
  labels          = { team = "platform" }
  annotations     = { owner = "platform" }
}

refused "PEM" {
  private_key = "a file name"
}

suite {
  login = "auth.githubapp"

  exempt = {
    generated = "Rancher never returns the secrets, which are required."
  }
}
