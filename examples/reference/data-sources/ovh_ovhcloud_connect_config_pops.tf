data "ovh_ovhcloud_connect_config_pops" "all" {
  service_name = "3f6c1b0a-7d42-4e19-b5a8-2c9e0d7f4a61"
}

# --- suite ---

resource "ovh_ovhcloud_connect_pop_config" "office" {
  service_name      = "3f6c1b0a-7d42-4e19-b5a8-2c9e0d7f4a61"
  interface_id      = 7101
  type              = "l3"
  subnet            = "192.0.2.0/30"
  customer_bgp_area = 65400
  ovh_bgp_area      = 65401
}

expect {
  pop_configs = [{ id = ovh_ovhcloud_connect_pop_config.office.id, interface_id = 7101, status = "active" }]
}
