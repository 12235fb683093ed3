resource "ovh_vrack_dedicated_server" "database" {
  service_name = "pn-10042"
  server_id    = "ns3001.ip-203-0-113.eu"
}

# --- suite ---

after "replace" {
  service_name = "pn-10043"
}
