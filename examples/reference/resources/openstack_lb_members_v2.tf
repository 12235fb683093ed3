resource "openstack_lb_members_v2" "web" {
  pool_id = "5f0c7a52-9d1e-4b7a-8c35-2e6f1d0b9a41"

  member {
    address       = "10.20.0.101"
    protocol_port = 8080
  }

  member {
    address       = "10.20.0.102"
    protocol_port = 8080
    backup        = true
  }
}
