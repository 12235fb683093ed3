variable "first_password" {
  type      = string
  ephemeral = true
}

resource "openstack_identity_user_v3" "deploy" {
  name                   = "deploy"
  password_wo            = var.first_password
  password_wo_version    = 1
  ignore_password_expiry = true

  extra = {
    email = "platform@example.org"
  }
}

# --- suite ---

after {
  description               = "Runs the pipeline"
  enabled                   = false
  extra                     = { email = "ci@example.org", desk = "7" }
  ignore_password_expiry    = false
  multi_factor_auth_enabled = true

  multi_factor_auth_rule {
    rule = ["password", "totp"]
  }
}

after {
  name                = "deploy-2"
  password_wo_version = 2
}

refused "Keystone's own fields" {
  extra = { enabled = "no" }
}

suite {
  login  = "admin"
  unique = ["deploy"]
}
