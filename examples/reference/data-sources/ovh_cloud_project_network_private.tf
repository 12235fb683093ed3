variable "service_name" {}

data "ovh_cloud_project_network_private" "shop" {
  service_name = var.service_name
  network_id   = "pn-10042_12"
}

# --- suite ---

resource "ovh_cloud_project_network_private" "shop" {
  service_name = var.service_name
  name         = "shop"
  vlan_id      = 12
  regions      = ["GRA11"]
}

instead {
  service_name = var.service_name
  network_id   = ovh_cloud_project_network_private.shop.id
}

expect {
  vlan_id               = 12
  regions               = [{ region = "GRA11" }]
  regions_openstack_ids = ovh_cloud_project_network_private.shop.regions_openstack_ids
}
