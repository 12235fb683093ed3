variable "service_name" {}

resource "ovh_cloud_project_kube" "shop" {
  service_name = var.service_name
  name         = "shop"
  region       = "GRA11"
}

resource "ovh_cloud_project_kube_oidc" "staff" {
  service_name = var.service_name
  kube_id      = ovh_cloud_project_kube.shop.id
  client_id    = "kubernetes"
  issuer_url   = "https://login.example.com"
}

# --- suite ---

after {
  client_id           = "shop"
  oidc_username_claim = "email"
  oidc_groups_claim   = ["groups"]
  oidc_signing_algs   = ["RS256", "ES256"]
  oidc_required_claim = ["team=shop"]
}
