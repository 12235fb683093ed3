data "ovh_ovhcloud_connects" "all" {}

# --- suite ---

expect {
  occs = [{ service_name = "3f6c1b0a-7d42-4e19-b5a8-2c9e0d7f4a61", bandwidth = "1g" }]
}
