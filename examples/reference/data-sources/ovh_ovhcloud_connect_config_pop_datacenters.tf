data "ovh_ovhcloud_connect_config_pop_datacenters" "all" {
  service_name  = "3f6c1b0a-7d42-4e19-b5a8-2c9e0d7f4a61"
  config_pop_id = 2301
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

resource "ovh_ovhcloud_connect_pop_datacenter_config" "gravelines" {
  service_name  = "3f6c1b0a-7d42-4e19-b5a8-2c9e0d7f4a61"
  config_pop_id = ovh_ovhcloud_connect_pop_config.office.id
  datacenter_id = 1
  subnet        = "10.1.0.0/28"
  ovh_bgp_area  = 65402
}

instead {
  service_name  = "3f6c1b0a-7d42-4e19-b5a8-2c9e0d7f4a61"
  config_pop_id = ovh_ovhcloud_connect_pop_config.office.id
}

expect {
  datacenter_configs = [{ datacenter_id = 1, subnet = "10.1.0.0/28" }]
}
