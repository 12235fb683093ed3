resource "openstack_lb_loadbalancer_v2" "web" {
  name          = "web"
  vip_subnet_id = openstack_networking_subnet_v2.shop.id
}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

resource "openstack_networking_subnet_v2" "shop" {
  network_id = openstack_networking_network_v2.shop.id
  cidr       = "10.20.0.0/24"
}

# --- suite ---

resource "openstack_networking_secgroup_v2" "vip" {
  name = "vip"
}

after {
  name               = "shop"
  description        = "In front of the shop"
  tags               = ["a", "b"]
  security_group_ids = [openstack_networking_secgroup_v2.vip.id]
}

after {
  admin_state_up = false
  tags           = ["b"]
}

after "replace" {
  vip_address = "10.20.0.254"
}
