resource "ovh_dedicated_server_update" "database" {
  service_name = "ns3001.ip-203-0-113.eu"
  display_name = "database"
  monitoring   = false
}

# --- suite ---

after {
  display_name = "primary"
  monitoring   = true
  boot_script  = "#!ipxe"
}

suite {
  exempt = {
    "changes.display_name" = "An empty one is none, which leaves it as it is."
    deleted                = "Destroying it leaves the server as it is."
  }
}
