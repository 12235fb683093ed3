data "ovh_dedicated_server_specifications_network" "database" {
  service_name = "ns3001.ip-203-0-113.eu"
}

# --- suite ---

expect {
  bandwidth      = { ovh_to_internet = { value = 1000 } }
  connection_val = { value = 25000 }
  routing        = { ipv4 = { gateway = "203.0.113.254" } }
}
