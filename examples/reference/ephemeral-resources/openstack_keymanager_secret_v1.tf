ephemeral "openstack_keymanager_secret_v1" "database" {
  name = "database"
}
