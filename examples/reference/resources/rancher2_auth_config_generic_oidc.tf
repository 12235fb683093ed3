variable "client_secret" {
  type      = string
  sensitive = true
}

resource "rancher2_auth_config_generic_oidc" "company" {
  issuer        = "https://id.example.com"
  client_id     = "rancher-server"
  client_secret = var.client_secret
  rancher_url   = "https://rancher.example.com/verify-auth"
  scopes        = "openid profile email"
  annotations   = { contact = "ops@example.com" }
}

# --- suite ---

after {
  auth_endpoint        = "https://id.example.com/authorize"
  token_endpoint       = "https://id.example.com/token"
  userinfo_endpoint    = "https://id.example.com/me"
  jwks_url             = "https://id.example.com/keys"
  groups_field         = "teams"
  group_search_enabled = true
  certificate          = "a client certificate"
  private_key          = "a client key"
  labels               = { team = "platform" }
  annotations          = { owner = "platform" }
}

suite {
  login = "auth.generic_oidc"

  exempt = {
    "changes.scopes" = "As upstream, an empty text leaves the value as it is."
    generated        = "Rancher never returns the secrets, which are required."
  }
}
