resource "rancher2_node_driver" "hetzner" {
  name              = "hetzner"
  active            = true
  builtin           = false
  url               = "https://downloads.example.com/docker-machine-driver-hetzner_linux_amd64.tar.gz"
  whitelist_domains = ["api.hetzner.cloud"]

  # Has Rancher treat the token as a password, and offer it as a cloud credential.
  annotations = { privateCredentialFields = "apiToken" }
}

# --- suite ---

after {
  description       = "Hetzner Cloud"
  ui_url            = "https://downloads.example.com/hetzner/component.js"
  whitelist_domains = ["api.hetzner.cloud", "downloads.example.com"]
  labels            = { team = "shop" }
}

after {
  active = false
}

suite {
  exempt = {
    "drift.name"     = "Rancher renames an installed driver after its binary."
    "drift.labels"   = "Labels that Rancher adds are not drift."
    "changes.labels" = "The only label of the example is Rancher's own."
  }
}
