data "ovh_dedicated_servers" "all" {}

# --- suite ---

expect {
  result = ["ns3001.ip-203-0-113.eu"]
}
