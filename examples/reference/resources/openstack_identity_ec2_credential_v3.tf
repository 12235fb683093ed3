resource "openstack_identity_ec2_credential_v3" "backups" {}

# --- suite ---

after "replace" {
  secret = var.secret
}

variable "secret" {
  type = string
}
