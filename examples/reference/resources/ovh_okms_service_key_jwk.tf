variable "key" {
  type      = string
  sensitive = true
}

resource "ovh_okms_service_key_jwk" "backups" {
  okms_id = "6b7d0c1e-42aa-4f59-8d36-91c5e0a7b2f4"
  name    = "backups"

  keys = [{
    kty     = "oct"
    key_ops = ["encrypt", "decrypt"]
    k       = var.key
  }]
}

# --- suite ---

after {
  name = "archives"
}

after "replace" {
  keys = [{
    kty     = "oct"
    key_ops = ["encrypt", "decrypt"]
    k       = "${var.key}AA"
  }]
}

suite {
  exempt = { generated = "The key is required, and the API never shows its private parts." }
}
