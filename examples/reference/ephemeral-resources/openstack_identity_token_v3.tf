ephemeral "openstack_identity_token_v3" "current" {}

locals {
  # For another provider's settings, or a write-only argument.
  headers = { "X-Auth-Token" = ephemeral.openstack_identity_token_v3.current.token }
}
