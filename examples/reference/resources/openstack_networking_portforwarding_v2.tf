variable "external_network_id" {
  type = string
}

resource "openstack_networking_portforwarding_v2" "ssh" {
  floatingip_id       = openstack_networking_floatingip_v2.entry.id
  protocol            = "tcp"
  external_port       = 2222
  internal_port_id    = openstack_networking_port_v2.bastion.id
  internal_ip_address = "10.20.0.10"
  internal_port       = 22
}

resource "openstack_networking_floatingip_v2" "entry" {
  pool       = "public"
  depends_on = [openstack_networking_router_interface_v2.shop]
}

resource "openstack_networking_port_v2" "bastion" {
  network_id = openstack_networking_subnet_v2.shop.network_id

  fixed_ip {
    subnet_id  = openstack_networking_subnet_v2.shop.id
    ip_address = "10.20.0.10"
  }

  fixed_ip {
    subnet_id  = openstack_networking_subnet_v2.shop.id
    ip_address = "10.20.0.11"
  }
}

resource "openstack_networking_network_v2" "shop" {
  name = "shop"
}

resource "openstack_networking_subnet_v2" "shop" {
  network_id = openstack_networking_network_v2.shop.id
  cidr       = "10.20.0.0/24"
}

resource "openstack_networking_router_v2" "edge" {
  external_network_id = var.external_network_id
}

resource "openstack_networking_router_interface_v2" "shop" {
  router_id = openstack_networking_router_v2.edge.id
  subnet_id = openstack_networking_subnet_v2.shop.id
}

# --- suite ---

after {
  description         = "For operators"
  external_port       = 2200
  internal_ip_address = "10.20.0.11"
}
