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

resource "rancher2_auth_config_adfs" "company" {
  rancher_api_host     = "https://rancher.example.com"
  idp_metadata_content = var.idp_metadata
  sp_cert              = var.certificate
  sp_key               = var.private_key
  uid_field            = "upn"
  user_name_field      = "accountname"
  display_name_field   = "displayname"
  groups_field         = "groups"
  annotations          = { contact = "ops@example.com" }
}

# --- suite ---

after {
  groups_field          = "teams"
  sp_cert               = "a newer certificate\n"
  sp_key                = "a newer key"
  access_mode           = "restricted"
  allowed_principal_ids = ["adfs_group://operators"]
  labels                = { team = "platform" }
  annotations           = { owner = "platform" }
}

rival {
  groups_field = "roles"
}

suite {
  login = "auth.adfs"

  exempt = {
    generated = "Rancher never returns the secrets, which are required."
  }
}
