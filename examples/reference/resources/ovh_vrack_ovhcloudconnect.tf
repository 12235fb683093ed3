resource "ovh_vrack_ovhcloudconnect" "office" {
  service_name      = "pn-10042"
  ovh_cloud_connect = "b81d4e62-0a5f-4c93-9d27-e6f3a8c1704b"
}

# --- suite ---

after "replace" {
  service_name = "pn-10043"
}
