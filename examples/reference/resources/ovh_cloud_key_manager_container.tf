variable "service_name" {}

resource "ovh_cloud_key_manager_container" "mail" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "mail"
  type         = "GENERIC"
  secret_refs  = [{ name = "smtp", secret_id = ovh_cloud_key_manager_secret.smtp.id }]
}

resource "ovh_cloud_key_manager_secret" "smtp" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "smtp"
  secret_type  = "OPAQUE"
}

# --- suite ---

resource "ovh_cloud_key_manager_secret" "imap" {
  service_name = var.service_name
  region       = "GRA11"
  name         = "imap"
  secret_type  = "OPAQUE"
}

after {
  secret_refs = [{ name = "imap", secret_id = ovh_cloud_key_manager_secret.imap.id }, { name = "smtp", secret_id = ovh_cloud_key_manager_secret.smtp.id }]
}

rival {
  secret_refs = [{ name = "imap", secret_id = ovh_cloud_key_manager_secret.imap.id }]
}

after "replace" {
  name = "post"
}
