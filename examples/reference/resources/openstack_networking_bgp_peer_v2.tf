variable "session_password" {
  type      = string
  sensitive = true
}

resource "openstack_networking_bgp_peer_v2" "spine" {
  name      = "spine"
  peer_ip   = "192.0.2.1"
  remote_as = 64500
  auth_type = "md5"
  password  = var.session_password
}

# --- suite ---

after {
  name     = "spine-1"
  password = "${var.session_password}-2"
}

after "replace" {
  remote_as = 64501
}

refused "needs a `password`" {
  password = null
}

suite {
  login = "admin"
}
