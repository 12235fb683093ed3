resource "openstack_networking_trunk_v2" "host" {
  name    = "host"
  port_id = openstack_networking_port_v2.parent.id

  sub_port {
    port_id           = openstack_networking_port_v2.storage.id
    segmentation_type = "vlan"
    segmentation_id   = 100
  }
}

resource "openstack_networking_port_v2" "parent" {
  network_id = openstack_networking_network_v2.shop.id
}

resource "openstack_networking_port_v2" "storage" {
  network_id = openstack_networking_network_v2.shop.id
}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

# --- suite ---

resource "openstack_networking_port_v2" "backup" {
  network_id = openstack_networking_network_v2.shop.id
}

data "openstack_networking_trunk_v2" "found" {
  trunk_id = openstack_networking_trunk_v2.host.id

  lifecycle {
    postcondition {
      condition     = self.port_id == openstack_networking_port_v2.parent.id && length(self.sub_port) > 0
      error_message = "It did not find what was made."
    }
  }
}

after {
  name = "host-1"
  tags = ["rack-2"]

  sub_port {
    port_id           = openstack_networking_port_v2.storage.id
    segmentation_type = "vlan"
    segmentation_id   = 101
  }

  sub_port {
    port_id           = openstack_networking_port_v2.backup.id
    segmentation_type = "vlan"
    segmentation_id   = 100
  }
}

after {
  admin_state_up = false

  sub_port {
    port_id           = openstack_networking_port_v2.backup.id
    segmentation_type = "vlan"
    segmentation_id   = 100
  }
}

after {
  admin_state_up = true

  sub_port {
    port_id           = openstack_networking_port_v2.storage.id
    segmentation_type = "vlan"
    segmentation_id   = 100
  }
}

after {
  admin_state_up = false
}

suite {
  exempt = {
    "drift.tags" = "It names only what must be there. What others add shows in `all_tags`."
  }
}
