variable "image_name" {
  type = string
}

resource "openstack_networking_network_v2" "private" {
  name = "private"
}

resource "openstack_networking_subnet_v2" "private" {
  network_id = openstack_networking_network_v2.private.id
  cidr       = "10.0.0.0/24"
}

resource "openstack_compute_instance_v2" "web" {
  name            = "web-1"
  image_name      = var.image_name
  flavor_name     = "m1.tiny"
  security_groups = ["default"]
  user_data       = "#cloud-config\npackages: [nginx]\n"
  metadata        = { role = "web" }
  tags            = ["shop"]

  network {
    uuid = openstack_networking_subnet_v2.private.network_id
  }
}

# --- suite ---

resource "openstack_networking_secgroup_v2" "proxies" {
  name = "proxies"
}

after {
  name            = "proxy-1"
  security_groups = [openstack_networking_secgroup_v2.proxies.name]
  metadata        = { role = "proxy" }
  tags            = ["edge"]
}

after {
  flavor_name = "m1.small"
  power_state = "shutoff"
}

after "replace" {
  user_data = "#cloud-config\npackages: [haproxy]\n"
}

refused "disagree" {
  flavor_id   = "1"
  flavor_name = "m1.medium"
}

suite {
  exempt = {
    "drift.flavor_name"            = "It is read when `flavor_id` changes, so that it outlives the flavor."
    "drift.image_name"             = "It is read when `image_id` changes, so that renaming the image rebuilds nothing."
    "drift.metadata"               = "It claims only its own keys. Those of others show in `all_metadata`."
    "drift.tags"                   = "It claims only its own tags. Those of others show in `all_tags`."
    "drift.force_delete"           = "It only steers the delete."
    "drift.stop_before_destroy"    = "It only steers the delete."
    "drift.network.access_network" = "It only steers `access_ip_v4` and `access_ip_v6`."
    "drift.network.name"           = "It is read when the network changes, so that renaming that replaces nothing."
    "drift.network.port"           = "It is read when the interface's MAC or addresses change, as they do with the port."
    "drift.network.uuid"           = "It is read when the interface's MAC or addresses change, as they do with the network."
    "changes.flavor_name"          = "An empty name is none, which leaves the flavor as it is."
    "changes.image_name"           = "An empty name is none, which leaves the image as it is."
  }
}
