resource "ovh_okms_service_key" "signing" {
  okms_id    = "6b7d0c1e-42aa-4f59-8d36-91c5e0a7b2f4"
  name       = "signing"
  type       = "EC"
  curve      = "P-256"
  operations = ["sign", "verify"]
}

data "ovh_okms_service_key_jwk" "signing" {
  okms_id = ovh_okms_service_key.signing.okms_id
  id      = ovh_okms_service_key.signing.id
}

# --- suite ---

expect {
  keys = [{ kty = "EC", crv = "P-256", kid = ovh_okms_service_key.signing.id }]
}
