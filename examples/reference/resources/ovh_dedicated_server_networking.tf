resource "ovh_dedicated_server_networking" "database" {
  service_name = "ns3001.ip-203-0-113.eu"
  interfaces {
    type = "vrack"
    macs = ["00:00:5e:00:53:01", "00:00:5e:00:53:02", "00:00:5e:00:53:03", "00:00:5e:00:53:04"]
  }
}

# --- suite ---

after "replace" {
  interfaces {
    type = "public"
    macs = ["00:00:5e:00:53:01"]
  }
  interfaces {
    type = "vrack"
    macs = ["00:00:5e:00:53:02", "00:00:5e:00:53:03", "00:00:5e:00:53:04"]
  }
}

suite {
  exempt = { deleted = "A destroy restores the default bonds, so the next plan replaces those." }
}
