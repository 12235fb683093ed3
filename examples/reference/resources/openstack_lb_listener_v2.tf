resource "openstack_lb_listener_v2" "http" {
  loadbalancer_id = openstack_lb_loadbalancer_v2.web.id
  protocol        = "HTTP"
  protocol_port   = 80
  insert_headers  = { X-Forwarded-For = "true" }
}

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

variable "certificate" {
  type = string
}

variable "private_key" {
  type = string
}

resource "openstack_keymanager_secret_v1" "certificate" {
  payload              = var.certificate
  payload_content_type = "text/plain"
}

resource "openstack_keymanager_secret_v1" "private_key" {
  payload              = var.private_key
  payload_content_type = "text/plain"
}

resource "openstack_keymanager_container_v1" "shop" {
  type = "certificate"

  secret_refs {
    name       = "certificate"
    secret_ref = openstack_keymanager_secret_v1.certificate.secret_ref
  }

  secret_refs {
    name       = "private_key"
    secret_ref = openstack_keymanager_secret_v1.private_key.secret_ref
  }
}

after {
  name                = "http"
  description         = "For the office"
  connection_limit    = 100
  timeout_client_data = 2000
  allowed_cidrs       = ["192.0.2.0/24", "198.51.100.0/24"]
  insert_headers      = {}
  tags                = ["a"]
}

after {
  admin_state_up = false
  allowed_cidrs  = []
}

after "replace" {
  protocol                  = "TERMINATED_HTTPS"
  protocol_port             = 443
  default_tls_container_ref = openstack_keymanager_container_v1.shop.container_ref
  tls_versions              = ["TLSv1.3"]
  alpn_protocols            = ["h2"]
  hsts_max_age              = 3600
}

suite {
  exempt = { "import.client_authentication" = "Octavia says NONE for an argument that is left out, which means the same." }
}
