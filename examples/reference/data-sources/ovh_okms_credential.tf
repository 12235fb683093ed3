resource "ovh_okms_credential" "shop" {
  okms_id       = "6b7d0c1e-42aa-4f59-8d36-91c5e0a7b2f4"
  name          = "shop"
  description   = "Lets the shop read its secrets"
  identity_urns = ["urn:v1:eu:identity:group:ab12345-ovh/shop"]
}

data "ovh_okms_credential" "shop" {
  okms_id = ovh_okms_credential.shop.okms_id
  id      = ovh_okms_credential.shop.id
}

# --- suite ---

expect {
  status          = "READY"
  certificate_pem = ovh_okms_credential.shop.certificate_pem
}
