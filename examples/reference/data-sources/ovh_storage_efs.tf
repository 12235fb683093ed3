data "ovh_storage_efs" "media" {
  service_name = "0e1f5a52-8c3d-4b7e-9a10-6d2c4f8b1e37"
}

# --- suite ---

expect {
  quota = 1000
}
