resource "openstack_networking_subnet_v2" "nodes" {
  network_id      = "5f0c7a52-9d1e-4b7a-8c35-2e6f1d0b9a41"
  cidr            = "10.20.0.0/24"
  dns_nameservers = ["192.0.2.53"]

  allocation_pool {
    start = "10.20.0.100"
    end   = "10.20.0.200"
  }
}
