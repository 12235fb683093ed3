data "ovh_vps" "web" {
  service_name = "vps-5d1c.vps.ovh.net"
}

# --- suite ---

expect {
  type       = "vps_ssd_vps-2025-model1_2025v1"
  ips        = ["203.0.113.25", "2001:db8::25"]
  datacenter = { longname = "Gravelines" }
}
