data "ovh_ovhcloud_connect_config_pop_datacenter_extras" "all" {
  service_name         = "3f6c1b0a-7d42-4e19-b5a8-2c9e0d7f4a61"
  config_pop_id        = 2301
  config_datacenter_id = 3402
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

resource "ovh_ovhcloud_connect_pop_datacenter_extra_config" "backend" {
  service_name         = "3f6c1b0a-7d42-4e19-b5a8-2c9e0d7f4a61"
  config_pop_id        = ovh_ovhcloud_connect_pop_config.office.id
  config_datacenter_id = ovh_ovhcloud_connect_pop_datacenter_config.gravelines.id
  type                 = "network"
  subnet               = "10.2.0.0/24"
  next_hop             = "10.1.0.5"
}

instead {
  service_name         = "3f6c1b0a-7d42-4e19-b5a8-2c9e0d7f4a61"
  config_pop_id        = ovh_ovhcloud_connect_pop_config.office.id
  config_datacenter_id = ovh_ovhcloud_connect_pop_datacenter_config.gravelines.id
}

expect {
  extra_configs = [{ type = "network", next_hop = "10.1.0.5" }]
}
