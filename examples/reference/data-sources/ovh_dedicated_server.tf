data "ovh_dedicated_server" "database" {
  service_name = "ns3001.ip-203-0-113.eu"
}

# --- suite ---

expect {
  ips                = ["203.0.113.10/32"]
  enabled_vrack_vnis = ["9d4e7c20-51b6-4a83-b0f9-2c6e8a1d3f53"]
}
