data "ovh_ovhcloud_connect" "office" {
  service_name = "3f6c1b0a-7d42-4e19-b5a8-2c9e0d7f4a61"
}

# --- suite ---

expect {
  interface_list = [7101, 7102]
  provider_name  = "OVHcloud"
  vrack          = "pn-10042"
}
