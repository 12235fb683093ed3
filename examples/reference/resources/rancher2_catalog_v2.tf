variable "cluster_id" {
  type = string
}

resource "rancher2_catalog_v2" "shop" {
  cluster_id = var.cluster_id
  name       = "shop-charts"
  url        = "https://charts.example.com/shop"
}

# --- suite ---

resource "rancher2_secret_v2" "charts" {
  cluster_id = var.cluster_id
  name       = "charts-login"
  type       = "kubernetes.io/basic-auth"
  data       = { username = "chart-reader" }
}

after {
  url                             = "oci://registry.example.com/shop"
  insecure                        = true
  insecure_plain_http             = true
  ca_bundle                       = base64encode("an authority")
  secret_name                     = rancher2_secret_v2.charts.name
  secret_namespace                = rancher2_secret_v2.charts.namespace
  service_account                 = "installer"
  service_account_namespace       = "cattle-system"
  exponential_backoff_min_wait    = 2
  exponential_backoff_max_wait    = 30
  exponential_backoff_max_retries = 4
  labels                          = { team = "shop" }
}

after {
  url              = null
  git_repo         = "https://git.example.com/shop/charts.git"
  secret_name      = null
  secret_namespace = null
  ca_bundle        = null
}

after {
  git_branch = "main"
  enabled    = false
}

refused "no such host" {
  name = "lost-charts"
  url  = "https://unreachable.example.com"
}

rival {
  url = "https://charts.example.com/rival"
}

suite {
  exempt = { "drift.secret_namespace" = "Without a secret's name it is not sent, so there is nothing to read." }
}
