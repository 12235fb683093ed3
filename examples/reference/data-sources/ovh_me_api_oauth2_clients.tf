data "ovh_me_api_oauth2_clients" "all" {}

# --- suite ---

resource "ovh_me_api_oauth2_client" "deployer" {
  name        = "deployer"
  description = "Deploys the shop"
  flow        = "CLIENT_CREDENTIALS"
}

expect {
  client_ids = [ovh_me_api_oauth2_client.deployer.client_id]
}
