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

suite {
  exempt = {
    "generated"                  = "The CLIs write null for `password`, which is sensitive and needed."
    "drift.annotations"          = "Annotations that Rancher adds are not drift."
    "drift.labels"               = "Labels that Rancher adds are not drift."
    "drift.must_change_password" = "Rancher clears the flag once the user has complied, which is not drift."
    "changes.annotations"        = "The only annotation of the example is Rancher's own."
    "changes.labels"             = "The only label of the example is Rancher's own."
  }
}
