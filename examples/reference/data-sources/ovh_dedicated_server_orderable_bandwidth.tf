data "ovh_dedicated_server_orderable_bandwidth" "database" {
  service_name = "ns3001.ip-203-0-113.eu"
}

# --- suite ---

expect {
  orderable = true
  platinium = [1000]
  premium   = [1000, 2000]
}
