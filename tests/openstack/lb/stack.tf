# Every type. `local.later` changes what can be changed in place.

resource "openstack_networking_network_v2" "main" {}

resource "openstack_networking_subnet_v2" "main" {
  network_id = openstack_networking_network_v2.main.id
  cidr       = "10.4.0.0/24"
}

resource "openstack_networking_secgroup_v2" "vip" {
  name = "vip"
}

resource "openstack_lb_loadbalancer_v2" "main" {
  name          = "main"
  description   = local.later ? null : "first"
  vip_subnet_id = openstack_networking_subnet_v2.main.id
  tags          = local.later ? ["b"] : ["a", "b"]

  security_group_ids = local.later ? [openstack_networking_secgroup_v2.vip.id] : null
}

resource "openstack_lb_listener_v2" "main" {
  name                = "main"
  loadbalancer_id     = openstack_lb_loadbalancer_v2.main.id
  protocol            = "HTTP"
  protocol_port       = 80
  timeout_client_data = local.later ? 2000 : 1000
  insert_headers      = local.later ? {} : { X-Forwarded-For = "true" }
  allowed_cidrs       = local.later ? [] : ["192.0.2.0/24"]
}

resource "openstack_lb_pool_v2" "main" {
  name        = "main"
  listener_id = openstack_lb_listener_v2.main.id
  protocol    = "HTTP"
  lb_method   = local.later ? "LEAST_CONNECTIONS" : "ROUND_ROBIN"
  dynamic "persistence" {
    for_each = local.later ? [] : ["session"]
    content {
      type        = "APP_COOKIE"
      cookie_name = persistence.value
    }
  }
}

resource "openstack_lb_member_v2" "main" {
  pool_id       = openstack_lb_pool_v2.main.id
  address       = "10.4.0.10"
  protocol_port = 8080
  weight        = local.later ? 5 : 0
  monitor_port  = local.later ? 9091 : 9090
}

resource "openstack_lb_monitor_v2" "main" {
  pool_id      = openstack_lb_pool_v2.main.id
  type         = "HTTP"
  delay        = local.later ? 20 : 10
  timeout      = 5
  max_retries  = 2
  http_version = local.later ? "1.1" : "1.0"
}

resource "openstack_lb_pool_v2" "batch" {
  loadbalancer_id = openstack_lb_loadbalancer_v2.main.id
  protocol        = "TCP"
  lb_method       = "SOURCE_IP"
}

resource "openstack_lb_members_v2" "main" {
  pool_id = openstack_lb_pool_v2.batch.id
  member {
    name          = local.later ? null : "first"
    address       = "10.4.0.11"
    protocol_port = 22
  }
  member {
    address       = local.later ? "10.4.0.13" : "10.4.0.12"
    protocol_port = 22
    backup        = true
  }
}
