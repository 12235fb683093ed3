variable "idp_metadata" {
  type      = string
  sensitive = true
}

variable "certificate" {
  type      = string
  sensitive = true
}

variable "private_key" {
  type      = string
  sensitive = true
}

resource "rancher2_auth_config_ping" "company" {
  rancher_api_host     = "https://rancher.example.com"
  idp_metadata_content = var.idp_metadata
  sp_cert              = var.certificate
  sp_key               = var.private_key
  uid_field            = "distinguishedName"
  user_name_field      = "sAMAccountName"
  display_name_field   = "displayName"
  groups_field         = "memberOf"
  annotations          = { contact = "ops@example.com" }
}

# --- suite ---

after {
  groups_field          = "teams"
  sp_cert               = "a newer certificate\n"
  sp_key                = "a newer key"
  entity_id_field       = "rancher"
  access_mode           = "restricted"
  allowed_principal_ids = ["ping_group://operators"]
  labels                = { team = "platform" }
  annotations           = { owner = "platform" }
}

rival {
  groups_field = "roles"
}

suite {
  login = "auth.ping"

  exempt = {
    generated = "Rancher never returns the secrets, which are required."
  }
}
