variable "service_name" {}

resource "ovh_cloud_project_network_private" "shop" {
  service_name = var.service_name
  name         = "shop"
  vlan_id      = 12
  regions      = ["GRA11"]
}

# --- suite ---

after {
  regions = ["GRA11", "SBG5"]
}

after {
  regions = ["SBG5"]
}

after {
  name = "store"
}

after "replace" {
  vlan_id = 13
}

rival {
  regions = ["GRA11", "DE1"]
}

suite {
  exempt = {
    "changes.regions" = "An empty set leaves the regions to OVHcloud, as it does upstream."
  }
}
