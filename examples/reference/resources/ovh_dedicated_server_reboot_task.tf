resource "ovh_dedicated_server_reboot_task" "rescue" {
  service_name = "ns3001.ip-203-0-113.eu"
  keepers      = ["230242"]
}

# --- suite ---

after "replace" {
  keepers = ["1"]
}

suite {
  exempt = { deleted = "A task that has run cannot be undone, and is not read again." }
}
