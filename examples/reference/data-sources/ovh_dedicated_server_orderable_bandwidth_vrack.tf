data "ovh_dedicated_server_orderable_bandwidth_vrack" "database" {
  service_name = "ns3001.ip-203-0-113.eu"
}

# --- suite ---

expect {
  orderable = true
  vrack     = [1000, 3000]
}
