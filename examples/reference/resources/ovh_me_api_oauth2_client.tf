resource "ovh_me_api_oauth2_client" "deployer" {
  name        = "deployer"
  description = "Deploys the shop"
  flow        = "CLIENT_CREDENTIALS"
}

# --- suite ---

after {
  description   = "Deploys everything"
  callback_urls = ["https://shop.example.com/login"]
}

after "replace" {
  flow = "AUTHORIZATION_CODE"
}

suite {
  import_id = "${self.client_id}|${self.client_secret}"
}
