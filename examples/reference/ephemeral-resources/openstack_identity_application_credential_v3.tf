ephemeral "openstack_identity_application_credential_v3" "run" {
  description = "Read-only access for the length of one run"
  roles       = ["reader"]
}
