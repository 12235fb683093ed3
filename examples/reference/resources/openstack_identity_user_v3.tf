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
