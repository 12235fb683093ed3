resource "rancher2_user" "deployer" {
  username = "deployer"
  name     = "Deployments"
  password = var.deployer_password
}

variable "deployer_password" {
  type      = string
  sensitive = true
}

# --- suite ---

after {
  name    = "Nightly deployments"
  enabled = false
  labels  = { team = "shop" }
}

after {
  password = "another-long-password"
}

after "replace" {
  username = "releaser"
}

refused "at least 12 characters" {
  password = "2short"
}
