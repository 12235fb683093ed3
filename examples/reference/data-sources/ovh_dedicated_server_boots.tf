data "ovh_dedicated_server_boots" "rescue" {
  service_name = "ns3001.ip-203-0-113.eu"
  boot_type    = "rescue"
  kernel       = "rescue12-customer"
}

# --- suite ---

expect {
  result = [230242]
}
