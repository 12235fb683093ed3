resource "rancher2_node_driver" "hetzner" {
  name              = "hetzner"
  active            = true
  builtin           = false
  url               = "https://downloads.example.com/docker-machine-driver-hetzner_linux_amd64.tar.gz"
  whitelist_domains = ["api.hetzner.cloud"]

  # Has Rancher treat the token as a password, and offer it as a cloud credential.
  annotations = { privateCredentialFields = "apiToken" }
}
