variable "service_password" {
  type      = string
  sensitive = true
}

variable "test_password" {
  type      = string
  sensitive = true
}

resource "rancher2_auth_config_freeipa" "company" {
  servers                            = ["ipa.example.com"]
  tls                                = true
  port                               = 636
  service_account_distinguished_name = "uid=rancher,cn=sysaccounts,cn=etc,dc=example,dc=com"
  service_account_password           = var.service_password
  user_search_base                   = "cn=users,cn=accounts,dc=example,dc=com"
  test_username                      = "rancher-admin"
  test_password                      = var.test_password
  annotations                        = { contact = "ops@example.com" }
}

# --- suite ---

after {
  connection_timeout              = 9000
  nested_group_membership_enabled = true
  group_search_base               = "cn=groups,cn=accounts,dc=example,dc=com"
}

suite {
  login = "auth.freeipa"

  exempt = {
    generated = "Rancher never returns the secrets, which are required."
  }
}
