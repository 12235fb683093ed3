resource "ovh_vrack_dedicated_cloud" "shop" {
  service_name    = "pn-10042"
  dedicated_cloud = "pcc-192-0-2-10"
}

# --- suite ---

after "replace" {
  service_name = "pn-10043"
}
