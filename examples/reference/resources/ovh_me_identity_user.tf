variable "password" {
  sensitive = true
}

resource "ovh_me_identity_user" "support" {
  login       = "support"
  email       = "support@example.com"
  password    = var.password
  description = "The help desk"
}

# --- suite ---

after {
  email       = "help@example.com"
  description = null
  group       = "UNPRIVILEGED"
}

after "replace" {
  login = "help"
}

suite {
  exempt = {
    "generated" = "The password is required, and the API never returns it."
  }
}
