resource "openstack_networking_port_v2" "proxy" {
  name               = "proxy"
  network_id         = "5f0c7a52-9d1e-4b7a-8c35-2e6f1d0b9a41"
  security_group_ids = ["b81d3e07-46c2-4f59-a7d8-90c4e2f5a6b3"]

  fixed_ip {
    subnet_id = "3c9e6b14-72af-4d08-b5e1-d47a08c3f926"
  }

  # The virtual IP that two proxies share.
  allowed_address_pairs {
    ip_address = "10.20.0.10"
  }
}
