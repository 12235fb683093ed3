variable "service_name" {}

data "ovh_cloud_key_manager_secret_payload" "database" {
  service_name = var.service_name
  secret_id    = ovh_cloud_key_manager_secret.database.id
}

variable "password" {
  sensitive = true
}

resource "ovh_cloud_key_manager_secret" "database" {
  service_name         = var.service_name
  region               = "GRA11"
  name                 = "database"
  secret_type          = "OPAQUE"
  payload              = base64encode(var.password)
  payload_content_type = "APPLICATION_OCTET_STREAM"
}

# --- suite ---

expect {
  payload = base64encode(var.password)
}
