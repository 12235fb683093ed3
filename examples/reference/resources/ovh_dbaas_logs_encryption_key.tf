variable "public_key" {
  type      = string
  sensitive = true
}

resource "ovh_dbaas_logs_encryption_key" "archives" {
  service_name = "ldp-ab-12345"
  title        = "archives"
  fingerprint  = "0123456789ABCDEF0123456789ABCDEF01234567"
  content      = var.public_key
}

# --- suite ---

after {
  title = "yearly archives"
}

suite {
  exempt = { generated = "The content is required, and the CLIs generate no sensitive value." }
}
