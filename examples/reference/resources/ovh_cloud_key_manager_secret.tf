variable "service_name" {}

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
  metadata             = { team = "shop" }
}

# --- suite ---

after {
  metadata = { team = "billing" }
}

rival {
  metadata = { team = "sales" }
}

after {
  metadata = null
}

after "replace" {
  algorithm  = "AES"
  bit_length = 256
  mode       = "CBC"
  expiration = "2040-01-31T12:00:00Z"
}
