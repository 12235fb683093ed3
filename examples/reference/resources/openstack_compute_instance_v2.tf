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
