# Every type that a member can use. `local.later` changes all that can be changed in place.

data "openstack_networking_network_v2" "public" {
  name     = "public"
  external = true
}

resource "openstack_networking_network_v2" "main" {
  name                    = local.later ? "renamed" : "main"
  description             = local.later ? null : "first"
  mtu                     = local.later ? 1300 : 1400
  dns_domain              = local.later ? "b.test." : "a.test."
  admin_state_up          = "true"
  external                = false
  qos_policy_id           = ""
  availability_zone_hints = []
  value_specs             = {}
  tags                    = local.later ? ["a", "k8s.io/role"] : ["a", "b"]
}

resource "openstack_networking_subnet_v2" "v4" {
  name            = "v4"
  network_id      = openstack_networking_network_v2.main.id
  cidr            = "10.1.0.0/24"
  dns_nameservers = local.later ? [] : ["192.0.2.54", "192.0.2.53"]
  enable_dhcp     = !local.later
  gateway_ip      = ""
  subnetpool_id   = ""
  segment_id      = ""
  tags            = ["a"]
  allocation_pool {
    start = "10.1.0.100"
    end   = local.later ? "10.1.0.200" : "10.1.0.150"
  }
}

resource "openstack_networking_subnet_v2" "v6" {
  network_id = openstack_networking_network_v2.main.id
  cidr       = "2001:db8:1::/64"
  ip_version = 6
  no_gateway = local.later
}

resource "openstack_networking_subnet_route_v2" "main" {
  subnet_id        = openstack_networking_subnet_v2.v4.id
  destination_cidr = "172.16.0.0/16"
  next_hop         = "10.1.0.9"
}

resource "openstack_networking_router_v2" "main" {
  name                = local.later ? "renamed" : "main"
  external_network_id = data.openstack_networking_network_v2.public.id
  tags                = local.later ? [] : ["a"]
}

resource "openstack_networking_router_interface_v2" "main" {
  router_id = openstack_networking_router_v2.main.id
  subnet_id = openstack_networking_subnet_v2.v4.id
}

resource "openstack_networking_router_route_v2" "main" {
  router_id        = openstack_networking_router_interface_v2.main.router_id
  destination_cidr = "172.17.0.0/16"
  next_hop         = "10.1.0.9"
}

resource "openstack_networking_secgroup_v2" "web" {
  name        = local.later ? "renamed" : "web"
  description = "web"
  tags        = ["a"]
}

resource "openstack_networking_secgroup_v2" "extra" {
  name = "extra"
}

resource "openstack_networking_secgroup_rule_v2" "https" {
  security_group_id = openstack_networking_secgroup_v2.web.id
  direction         = "ingress"
  ethertype         = "IPv4"
  protocol          = "tcp"
  port_range_min    = 443
  port_range_max    = local.later ? 444 : 443
  remote_ip_prefix  = "0.0.0.0/0"
}

resource "openstack_networking_secgroup_rule_v2" "peers" {
  security_group_id = openstack_networking_secgroup_v2.web.id
  direction         = "ingress"
  ethertype         = "IPv6"
  protocol          = ""
  port_range_min    = 0
  port_range_max    = 0
  remote_group_id   = openstack_networking_secgroup_v2.web.id
}

resource "openstack_networking_port_v2" "web" {
  name               = "web"
  network_id         = openstack_networking_network_v2.main.id
  security_group_ids = [local.later ? openstack_networking_secgroup_v2.extra.id : openstack_networking_secgroup_v2.web.id]
  dns_name           = local.later ? "www" : "web"
  tags               = ["a"]
  fixed_ip {
    subnet_id  = openstack_networking_subnet_v2.v4.id
    ip_address = "10.1.0.10"
  }
  allowed_address_pairs {
    ip_address = local.later ? "10.1.0.32/28" : "10.1.0.20"
  }
  extra_dhcp_option {
    name  = local.later ? "tftp-server" : "bootfile-name"
    value = "boot"
  }
}

resource "openstack_networking_port_v2" "plain" {
  count          = 2
  network_id     = openstack_networking_network_v2.main.id
  admin_state_up = !local.later
  fixed_ip {
    subnet_id = openstack_networking_subnet_v2.v4.id
  }
}

resource "openstack_networking_port_secgroup_associate_v2" "main" {
  port_id            = openstack_networking_port_v2.plain[0].id
  security_group_ids = [local.later ? openstack_networking_secgroup_v2.web.id : openstack_networking_secgroup_v2.extra.id]
}

resource "openstack_networking_floatingip_v2" "web" {
  pool        = "public"
  description = local.later ? "changed" : "web"
  port_id     = openstack_networking_port_v2.web.id
  tags        = ["a"]
  depends_on  = [openstack_networking_router_interface_v2.main]
}

resource "openstack_networking_floatingip_v2" "spare" {
  pool = "public"
}

resource "openstack_networking_floatingip_associate_v2" "main" {
  floating_ip = openstack_networking_floatingip_v2.spare.address
  port_id     = openstack_networking_port_v2.plain[local.later ? 1 : 0].id
  depends_on  = [openstack_networking_router_interface_v2.main]
}
