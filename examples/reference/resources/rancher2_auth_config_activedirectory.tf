variable "service_password" {
  type      = string
  sensitive = true
}

variable "test_password" {
  type      = string
  sensitive = true
}

resource "rancher2_auth_config_activedirectory" "company" {
  servers                  = ["dc1.example.com"]
  tls                      = true
  port                     = 636
  default_login_domain     = "EXAMPLE"
  service_account_username = "svc-rancher"
  service_account_password = var.service_password
  user_search_base         = "ou=people,dc=example,dc=com"
  test_username            = "rancher-admin"
  test_password            = var.test_password
  annotations              = { contact = "ops@example.com" }
}

# --- suite ---

after {
  connection_timeout              = 9000
  port                            = 389
  tls                             = false
  start_tls                       = true
  user_disabled_bit_mask          = 4
  nested_group_membership_enabled = true
  user_object_class               = "account"
  user_login_attribute            = "mail"
  user_name_attribute             = "displayName"
  user_search_attribute           = "mail|sn"
  user_enabled_attribute          = "status"
  user_search_filter              = "(ou=shop)"
  group_search_base               = "ou=teams,dc=example,dc=com"
  group_object_class              = "team"
  group_name_attribute            = "title"
  group_search_attribute          = "title"
  group_search_filter             = "(ou=shop)"
  group_dn_attribute              = "dn"
  group_member_mapping_attribute  = "uniqueMember"
  group_member_user_attribute     = "dn"
  default_login_domain            = null
  certificate                     = "an authority\n"
  labels                          = { team = "platform" }
  annotations                     = { owner = "platform" }
}

suite {
  login = "auth.activedirectory"

  exempt = {
    generated = "Rancher never returns the secrets, which are required."
  }
}
