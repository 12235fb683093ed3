data "ovh_dbaas_logs_encryption_key" "archives" {
  service_name = "ldp-ab-12345"
  title        = "archives"
}

# --- suite ---

resource "ovh_dbaas_logs_encryption_key" "archives" {
  service_name = "ldp-ab-12345"
  title        = "archives"
  fingerprint  = "0123456789ABCDEF0123456789ABCDEF01234567"
  content      = "an armoured public key"
}

expect {
  encryption_key_id = ovh_dbaas_logs_encryption_key.archives.id
}
