data "ovh_dedicated_server_specifications_hardware" "database" {
  service_name = "ns3001.ip-203-0-113.eu"
}

# --- suite ---

expect {
  cores_per_processor = 6
  disk_groups         = [{ disk_group_id = 1, disk_size = { unit = "GB", value = 960 } }]
}
