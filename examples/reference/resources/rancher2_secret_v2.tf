variable "cluster_id" {
  type = string
}

variable "registry_password" {
  type      = string
  sensitive = true
}

resource "rancher2_secret_v2" "registry" {
  cluster_id = var.cluster_id
  namespace  = "cattle-system"
  name       = "registry-login"
  type       = "kubernetes.io/basic-auth"

  data = {
    username = "deploy-robot"
    password = var.registry_password
  }
}

# --- suite ---

after {
  labels = { team = "shop" }
  data   = { username = "release-robot" }
}

after {
  immutable = true
}

after "replace" {
  data = { username = "another-robot" }
}

rival {
  data = { username = "rival-robot" }
}

refused "data[tls.crt]: Required value" {
  name = "registry-certificate"
  type = "kubernetes.io/tls"
}

suite {
  exempt = {
    "generated" = "The CLIs write null for `data`, which is sensitive and needed."
  }
}
