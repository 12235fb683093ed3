data "ovh_me_api_oauth2_client" "deployer" {
  client_id = ovh_me_api_oauth2_client.deployer.client_id
}

resource "ovh_me_api_oauth2_client" "deployer" {
  name        = "deployer"
  description = "Deploys the shop"
  flow        = "CLIENT_CREDENTIALS"
}

# --- suite ---

expect {
  name     = "deployer"
  identity = ovh_me_api_oauth2_client.deployer.identity
}
