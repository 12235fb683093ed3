# Under a provider with `bootstrap = true`. A second one takes `url` and `token` as its `api_url` and `token_key`.
resource "rancher2_bootstrap" "admin" {
  initial_password   = "admin"
  password           = var.admin_password
  ui_default_landing = "vue"
}

variable "admin_password" {
  type      = string
  sensitive = true
}

# --- suite ---

after {
  ui_default_landing = "ember"
}

after {
  password  = "another-long-password"
  token_ttl = 86400
}

rival {
  token_ttl = 3600
}

refused "at least 12 characters" {
  password = "2short"
}

suite {
  login = "fresh"
  exempt = {
    "drift.ui_default_landing" = "The last change revokes the token of an older state, which then can read nothing."
    "campaign.tokens"          = "As upstream's, its token outlives it. One whose reply is lost has a secret that nobody knows."
    "deleted"                  = "Destroying it changes nothing on the server."
    "changes.password"         = "An empty password asks for none in particular, so the present one stays."
  }
}
