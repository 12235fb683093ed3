resource "openstack_sharedfilesystem_share_v2" "uploads" {
  name        = "uploads"
  share_proto = "NFS"
  size        = 2
  metadata    = { owner = "shop" }
}

# --- suite ---

resource "openstack_sharedfilesystem_sharenetwork_v2" "shop" {
  name              = "shop"
  neutron_net_id    = openstack_networking_network_v2.shop.id
  neutron_subnet_id = openstack_networking_subnet_v2.shop.id
}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

resource "openstack_networking_subnet_v2" "shop" {
  network_id = openstack_networking_network_v2.shop.id
  cidr       = "10.20.0.0/24"
}

data "openstack_sharedfilesystem_share_v2" "found" {
  export_location_path = openstack_sharedfilesystem_share_v2.uploads.export_locations[0].path

  lifecycle {
    postcondition {
      condition     = self.id == openstack_sharedfilesystem_share_v2.uploads.id && length(self.export_locations) > 0
      error_message = "It did not find what was made."
    }
  }
}

data "openstack_sharedfilesystem_availability_zones_v2" "found" {
  depends_on = [openstack_sharedfilesystem_share_v2.uploads]

  lifecycle {
    postcondition {
      condition     = contains(self.names, openstack_sharedfilesystem_share_v2.uploads.availability_zone)
      error_message = "It did not find what was made."
    }
  }
}

after {
  description = "Pictures of products"
  size        = 3
  metadata    = { tier = "gold" }
}

after {
  size = 1
}

after "replace" {
  share_type       = "dhss_true"
  share_network_id = openstack_sharedfilesystem_sharenetwork_v2.shop.id
}

suite {
  exempt = {
    "drift.metadata" = "It names only what must be there. What others add shows in `all_metadata`."
  }
}
