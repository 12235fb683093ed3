resource "ovh_vrack_dedicated_server_interface" "database" {
  service_name = "pn-10042"
  interface_id = "3f6c1a84-92d7-4b05-8e3a-7c5d9b2e0f16"
}

# --- suite ---

after "replace" {
  service_name = "pn-10043"
}
