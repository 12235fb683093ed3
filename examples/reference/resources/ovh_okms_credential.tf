resource "ovh_okms_credential" "shop" {
  okms_id       = "6b7d0c1e-42aa-4f59-8d36-91c5e0a7b2f4"
  name          = "shop"
  description   = "Lets the shop read its secrets"
  identity_urns = ["urn:v1:eu:identity:group:ab12345-ovh/shop"]
}

# --- suite ---

after "replace" {
  validity         = 30
  certificate_type = "RSA"
}

suite {
  exempt = {
    "import.private_key_pem" = "Only the reply to the create shows it."
  }
}
