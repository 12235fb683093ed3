variable "service_password" {
  type      = string
  sensitive = true
}

variable "test_password" {
  type      = string
  sensitive = true
}

resource "rancher2_auth_config_openldap" "company" {
  servers                            = ["ldap.example.com"]
  tls                                = true
  port                               = 636
  service_account_distinguished_name = "cn=rancher,dc=example,dc=com"
  service_account_password           = var.service_password
  user_search_base                   = "ou=people,dc=example,dc=com"
  test_username                      = "rancher-admin"
  test_password                      = var.test_password
  annotations                        = { contact = "ops@example.com" }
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
  user_member_attribute           = "teams"
  certificate                     = base64encode("an authority\n")
  access_mode                     = "restricted"
  allowed_principal_ids           = ["openldap_group://cn=operators,dc=example,dc=com"]
}

refused "Base64" {
  certificate = "-----BEGIN CERTIFICATE-----"
}

rival {
  port = 3269
}

suite {
  login = "auth.openldap"

  exempt = {
    generated = "Rancher never returns the secrets, which are required."
  }
}
