# Every type.

resource "openstack_networking_network_v2" "main" {}

resource "openstack_networking_subnet_v2" "main" {
  network_id = openstack_networking_network_v2.main.id
  cidr       = "10.4.0.0/24"
}

resource "openstack_lb_loadbalancer_v2" "main" {
  name          = "main"
  description   = "first"
  vip_subnet_id = openstack_networking_subnet_v2.main.id
  tags          = ["a", "b"]
}

resource "openstack_lb_listener_v2" "main" {
  name                = "main"
  loadbalancer_id     = openstack_lb_loadbalancer_v2.main.id
  protocol            = "HTTP"
  protocol_port       = 80
  timeout_client_data = 1000
  insert_headers      = { X-Forwarded-For = "true" }
  allowed_cidrs       = ["192.0.2.0/24"]
}

resource "openstack_lb_pool_v2" "main" {
  name        = "main"
  listener_id = openstack_lb_listener_v2.main.id
  protocol    = "HTTP"
  lb_method   = "ROUND_ROBIN"
}

resource "openstack_lb_member_v2" "main" {
  pool_id       = openstack_lb_pool_v2.main.id
  address       = "10.4.0.10"
  protocol_port = 8080
  weight        = 0
  monitor_port  = 9090
}

resource "openstack_lb_monitor_v2" "main" {
  pool_id      = openstack_lb_pool_v2.main.id
  type         = "HTTP"
  delay        = 10
  timeout      = 5
  max_retries  = 2
  http_version = "1.0"
}

resource "openstack_lb_pool_v2" "batch" {
  loadbalancer_id = openstack_lb_loadbalancer_v2.main.id
  protocol        = "TCP"
  lb_method       = "SOURCE_IP"
}

resource "openstack_lb_members_v2" "main" {
  pool_id = openstack_lb_pool_v2.batch.id
  member {
    name          = "first"
    address       = "10.4.0.11"
    protocol_port = 22
  }
  member {
    address       = "10.4.0.12"
    protocol_port = 22
    backup        = true
  }
}
