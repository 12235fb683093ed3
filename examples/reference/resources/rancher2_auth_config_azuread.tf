variable "application_secret" {
  type      = string
  sensitive = true
}

resource "rancher2_auth_config_azuread" "company" {
  tenant_id          = "0f0e0d0c-0000-4000-8000-000000000001"
  application_id     = "0f0e0d0c-0000-4000-8000-000000000002"
  application_secret = var.application_secret
  rancher_url        = "https://rancher.example.com/verify-auth-azure"
  auth_endpoint      = "https://login.microsoftonline.com/0f0e0d0c-0000-4000-8000-000000000001/oauth2/v2.0/authorize"
  token_endpoint     = "https://login.microsoftonline.com/0f0e0d0c-0000-4000-8000-000000000001/oauth2/v2.0/token"
  graph_endpoint     = "https://graph.microsoft.com"
  annotations        = { contact = "ops@example.com" }
}

# --- suite ---

after {
  endpoint                = "https://login.microsoftonline.us/"
  group_membership_filter = "startswith(displayName,'shop')"
  access_mode             = "restricted"
  allowed_principal_ids   = ["azuread_group://operators"]
  labels                  = { team = "platform" }
  annotations             = { owner = "platform" }
}

rival {
  group_membership_filter = "securityEnabled eq true"
}

suite {
  login = "auth.azuread"

  exempt = {
    generated = "Rancher never returns the secrets, which are required."
  }
}
