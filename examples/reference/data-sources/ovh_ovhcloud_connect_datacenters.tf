data "ovh_ovhcloud_connect_datacenters" "reachable" {
  service_name = "3f6c1b0a-7d42-4e19-b5a8-2c9e0d7f4a61"
}

# --- suite ---

expect {
  datacenters = [{ id = 1, name = "GRA1", region_type = "1-AZ" }, { id = 6, name = "RBX2" }]
}
