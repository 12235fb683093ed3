# One public address for the API, balanced over the controllers.

resource "openstack_lb_loadbalancer_v2" "api" {
  name          = "${var.name}-api"
  vip_subnet_id = openstack_networking_subnet_v2.nodes.id
}

resource "openstack_lb_listener_v2" "api" {
  loadbalancer_id = openstack_lb_loadbalancer_v2.api.id
  protocol        = "TCP"
  protocol_port   = 6443
  allowed_cidrs   = [var.operator_cidr]
}

resource "openstack_lb_pool_v2" "api" {
  listener_id = openstack_lb_listener_v2.api.id
  protocol    = "TCP"
  lb_method   = "LEAST_CONNECTIONS"
}

resource "openstack_lb_member_v2" "api" {
  for_each      = local.controllers
  pool_id       = openstack_lb_pool_v2.api.id
  address       = openstack_networking_port_v2.node[each.key].all_fixed_ips[0]
  protocol_port = 6443
}

resource "openstack_lb_monitor_v2" "api" {
  pool_id     = openstack_lb_pool_v2.api.id
  type        = "TCP"
  delay       = 10
  timeout     = 5
  max_retries = 3
}

resource "openstack_networking_floatingip_v2" "api" {
  pool       = var.external_network
  port_id    = openstack_lb_loadbalancer_v2.api.vip_port_id
  depends_on = [openstack_networking_router_interface_v2.nodes]
}

output "api_address" {
  value = openstack_networking_floatingip_v2.api.address
}
