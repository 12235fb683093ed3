data "ovh_okms_resource" "main" {
  id = "6b7d0c1e-42aa-4f59-8d36-91c5e0a7b2f4"
}

# --- suite ---

expect {
  region    = "eu-west-gra"
  public_ca = "-----BEGIN CERTIFICATE-----\nc2ltdWxhdGVk\n-----END CERTIFICATE-----\n"
}
